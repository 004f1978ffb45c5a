import type { Die } from '../../dice/die.js';
import { halved, type VitalsChange } from '../../vitals.js';
import type { FightRules, TargetChipRule } from '../fight-rules.js';
import { TESTS, type RuleModifier } from '../play-rules.js';
import { attacks } from './attacks.js';
import { rateEncounter } from './encounter-rating.js';

const CONDITIONS = [
  'Blinded',
  'Charmed',
  'Deafened',
  'Frightened',
  'Grappled',
  'Incapacitated',
  'Invisible',
  'Paralyzed',
  'Petrified',
  'Poisoned',
  'Prone',
  'Restrained',
  'Stunned',
  'Unconscious',
];

const MODIFIERS: Readonly<Record<string, RuleModifier>> = {
  Blinded: { value: 'dis', kinds: ['attack'] },
  Frightened: { value: 'dis', kinds: ['attack', 'check'] },
  Invisible: { value: 'adv', kinds: ['attack'] },
  Poisoned: { value: 'dis', kinds: ['attack', 'check'] },
  Prone: { value: 'dis', kinds: ['attack'] },
  Restrained: { value: 'dis', kinds: ['attack'], saves: /\bdex/i },
};

const HELPLESS = ['Paralyzed', 'Petrified', 'Stunned', 'Unconscious'];

const ADVANTAGE = { value: 'adv' };
const NEAR = 'within 5 ft';

const WHEN_ATTACKED: Readonly<Record<string, readonly TargetChipRule[]>> = {
  Blinded: [ADVANTAGE],
  Invisible: [{ value: 'dis' }],
  Paralyzed: [ADVANTAGE, { value: 'crit', when: NEAR }],
  Petrified: [ADVANTAGE],
  Prone: [
    { value: 'adv', when: NEAR },
    { value: 'dis', when: 'farther' },
  ],
  Restrained: [ADVANTAGE],
  Stunned: [ADVANTAGE],
  Unconscious: [ADVANTAGE, { value: 'crit', when: NEAR }],
};

export const fight: FightRules = {
  initiativeDice: '1d20',
  healthName: 'HP',
  defenceName: 'AC',
  conditions: [
    {
      name: 'Concentrating',
      brokenBy: ['Incapacitated', ...HELPLESS],
      saveToKeep: {
        ability: 'Constitution',
        difficulty: (damage, edition) =>
          Math.min(Math.max(10, halved(damage)), edition === '2024' ? 30 : Infinity),
      },
    },
    ...CONDITIONS.map((name) => ({
      name,
      modifier: MODIFIERS[name],
      whenAttacked: WHEN_ATTACKED[name],
      failsSaves: HELPLESS.includes(name) ? ['Strength', 'Dexterity'] : undefined,
    })),
  ],
  counters: [
    { key: 'exhaustion', name: 'Exhaustion', max: 6, downAt: 6, easedByRest: true, modifierAt: exhaustion },
  ],
  deathSaves: { condition: 'Unconscious', dice: '1d20', outcome: deathSaveOutcome },
  attacks,
  challengeName: 'CR',
  rateEncounter,
};

function exhaustion(level: number, edition: string): RuleModifier {
  if (edition === '2024') return { value: `${-2 * level}`, kinds: TESTS };
  return { value: 'dis', kinds: level >= 3 ? TESTS : ['check'] };
}

/** A natural 1 or 20 decides the outcome, whatever the modifiers. */
function deathSaveOutcome(total: number, dice: readonly Die[]): VitalsChange {
  if (dice.some(({ crit }) => crit)) return { op: 'heal', amount: 1 };
  if (dice.some(({ fumble }) => fumble)) return { op: 'death-save', successes: 0, failures: 2 };
  return { op: 'death-save', successes: Number(total >= 10), failures: Number(total < 10) };
}
