import { woundAfter } from '../../vitals.js';
import {
  judgeHit,
  totalOf,
  type AttackFacts,
  type AttackOutcome,
  type AttackRules,
} from '../attack-rules.js';

export const WOUND_LEVELS = [
  'Stunned',
  'Wounded',
  'Severely wounded',
  'Incapacitated',
  'Mortally wounded',
  'Dead',
];

/** By how much damage must beat resistance for each wound. Only a second wound makes one severe. */
const MARGINS = [
  [16, 'Dead'],
  [13, 'Mortally wounded'],
  [9, 'Incapacitated'],
  [4, 'Wounded'],
  [1, 'Stunned'],
] as const;

export const attacks: AttackRules = {
  judge,
  soak: { name: 'Damage resistance', attributes: ['Strength', 'Physique'] },
  bonusStep: 1,
};

function judge(facts: AttackFacts): AttackOutcome {
  const { damage, resisted, woundLevel } = facts;
  const { hits, figures, switches } = judgeHit(facts, 'defence');
  if (!hits) return { text: `misses (${figures})`, state: 'miss', switches };
  const hit = `hits${figures && ` (${figures})`}`;
  if (!damage) return { text: hit, state: 'needs-damage', switches };
  const dealt = `${hit}: ${totalOf(damage)} damage`;
  if (resisted === undefined) return { text: `${dealt} to resist`, state: 'needs-roll', switches };
  const [, name] = MARGINS.find(([margin]) => totalOf(damage) - resisted >= margin) ?? [];
  if (!name) return { text: `${dealt} against ${resisted}, no harm`, state: 'miss', switches };
  const wound = WOUND_LEVELS.indexOf(name) + 1;
  const after = WOUND_LEVELS[woundAfter(woundLevel, wound, WOUND_LEVELS.length) - 1] as string;
  const result = after === name ? name : `${name}, so now ${after}`;
  return { text: `${dealt} against ${resisted}, ${result}`, state: 'ready', harm: { wound }, switches };
}
