import type { PayloadUpgrade } from './step.js';

/** A device may name the device that gave it its seat, and a removal may name those of them that stay. */
export const linkedDevices: readonly PayloadUpgrade[] = [
  { type: 'device.created', upgrade: (payload) => payload },
  { type: 'device.edited', upgrade: (payload) => payload },
];
