import type { PayloadUpgrade } from './step.js';

/** An API token may name the device that made it. One that does not ends only when it is revoked. */
export const tokenDevice: readonly PayloadUpgrade[] = [
  { type: 'token.created', upgrade: (payload) => payload },
];
