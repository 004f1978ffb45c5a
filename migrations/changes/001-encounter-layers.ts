import type { PayloadUpgrade } from './step.js';

/** Encounters began as public ones alone, and a turn could not be a round's set-up. */
export const encounterLayers: readonly PayloadUpgrade[] = [
  {
    type: 'encounter.created',
    becomes: 'encounter.opened',
    upgrade: ({ name, ...rest }) => ({ ...rest, title: name }),
  },
  { type: 'encounter.edited', becomes: 'encounter.ended', upgrade: (payload) => payload },
  {
    type: 'encounter.turn-moved',
    upgrade: ({ combatant, round, ...rest }) => ({ ...rest, turn: { combatant, round } }),
  },
];
