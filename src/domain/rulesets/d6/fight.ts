import type { FightRules } from '../fight-rules.js';

const WOUND_LEVELS = ['Stunned', 'Wounded', 'Wounded twice', 'Incapacitated', 'Mortally wounded', 'Dead'];

export const fight: FightRules = {
  initiativeDice: '2D',
  healthName: 'Body Points',
  defenceName: 'Defence',
  conditions: ['Stunned', 'Prone', 'Dodging', 'In cover', 'Grappled', 'Unconscious'].map((name) => ({
    name,
  })),
  counters: [
    {
      key: 'wounds',
      name: 'Wound level',
      max: WOUND_LEVELS.length,
      levels: WOUND_LEVELS,
      downAt: WOUND_LEVELS.indexOf('Incapacitated') + 1,
    },
  ],
};
