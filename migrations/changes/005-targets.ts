import type { PayloadUpgrade } from './step.js';

/** These types gained optional fields or new operations. The new version tells an older app to update. */
export const targets: readonly PayloadUpgrade[] = [
  'roll.made',
  'call.created',
  'vitals.changed',
  'encounter.vitals-changed',
  'encounter.combatant-described',
  'encounter.initiative-set',
  'encounter.effect-added',
  'encounter.effect-extended',
].map((type) => ({ type, upgrade: (payload) => payload }));
