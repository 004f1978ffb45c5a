import type { Command } from '../../../changes/command.js';
import { inFight } from './writer.js';

/** A negative amount gives uses back. Spending more than is left is allowed. */
export function spendUse(id: string, combatant: string, use: string, amount: number, key?: string): Command {
  return inFight(id, (writer) =>
    writer.write('gm', {
      type: 'encounter.use-spent',
      payload: { combatant: writer.combatant(combatant).id, use, amount, key },
    }),
  );
}

export function spendUses(id: string, combatant: string, uses: Readonly<Record<string, number>>): Command {
  return (context) =>
    Object.entries(uses).flatMap(([use, amount]) => spendUse(id, combatant, use, amount)(context));
}
