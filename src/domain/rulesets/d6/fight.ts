import type { FightRules } from '../fight-rules.js';
import type { RuleModifier } from '../play-rules.js';
import { attacks, WOUND_LEVELS } from './attacks.js';

const DICE_LOST = [1, 1, 2, 3, 3, 3];

/** Wounds spare damage resistance, which is this ruleset's kind of save. */
function woundPenalty(level: number): RuleModifier {
  return { value: `-${DICE_LOST[level - 1] ?? 3}D`, kinds: ['check', 'attack', 'initiative'] };
}

export const fight: FightRules = {
  initiativeDice: '2D',
  healthName: 'Body Points',
  defenceName: 'Defence',
  attacks,
  conditions: [
    { name: 'Stunned', modifier: woundPenalty(1), yieldsTo: 'wounds' },
    ...['Prone', 'Dodging', 'In cover', 'Grappled', 'Unconscious'].map((name) => ({ name })),
  ],
  counters: [
    {
      key: 'wounds',
      name: 'Wound level',
      max: WOUND_LEVELS.length,
      levels: WOUND_LEVELS,
      downAt: WOUND_LEVELS.indexOf('Incapacitated') + 1,
      modifierAt: woundPenalty,
      briefLevel: WOUND_LEVELS.indexOf('Stunned') + 1,
    },
  ],
};
