import type { PayloadUpgrade } from './step.js';

/** These types gained optional fields or new operations. The new version tells an older app to update. */
export const modifiersAndConditions: readonly PayloadUpgrade[] = [
  'roll.made',
  'call.answered',
  'vitals.changed',
  'encounter.vitals-changed',
  'copy.created',
  'copy.edited',
].map((type) => ({ type, upgrade: (payload) => payload }));
