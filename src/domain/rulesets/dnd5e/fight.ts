import type { Die } from '../../dice/die.js';
import type { VitalsChange } from '../../vitals.js';
import type { FightRules } from '../fight-rules.js';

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

export const fight: FightRules = {
  initiativeDice: '1d20',
  healthName: 'HP',
  defenceName: 'AC',
  conditions: [
    {
      name: 'Concentrating',
      brokenBy: ['Incapacitated', 'Paralyzed', 'Petrified', 'Stunned', 'Unconscious'],
      saveAgainst: (damage) => Math.max(10, Math.floor(damage / 2)),
    },
    ...CONDITIONS.map((name) => ({ name })),
  ],
  counters: [{ key: 'exhaustion', name: 'Exhaustion', max: 6, downAt: 6 }],
  deathSaves: { dice: '1d20', outcome: deathSaveOutcome },
};

/** A natural 1 or 20 decides the outcome, whatever the modifiers. */
function deathSaveOutcome(total: number, dice: readonly Die[]): VitalsChange {
  if (dice.some(({ crit }) => crit)) return { op: 'heal', amount: 1 };
  if (dice.some(({ fumble }) => fumble)) return { op: 'death-save', successes: 0, failures: 2 };
  return { op: 'death-save', successes: Number(total >= 10), failures: Number(total < 10) };
}
