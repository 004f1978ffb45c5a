import { existing, type Command } from '../../../changes/command.js';
import { actionsIn, LEGENDARY_ACTIONS, legendaryActionsOf } from '../queries/combatant-actions.js';
import { placeInFight } from '../queries/situation.js';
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

/** Spends what a monster's action costs: one of its own uses, and legendary actions. */
export function spendAction(id: string, combatant: string, key: string): Command {
  return (context) => {
    const { state } = context;
    const place = placeInFight(existing(state, 'encounter', id), combatant);
    const action =
      place && actionsIn(state, place.encounter, place.combatant).find((each) => each.key === key);
    if (!action) return [];
    const isLegendary =
      action.section === 'legendary' && legendaryActionsOf(state, place.encounter, place.combatant);
    return [
      ...(action.use ? spendUse(id, combatant, key, 1)(context) : []),
      ...(isLegendary ? spendUse(id, combatant, LEGENDARY_ACTIONS, action.cost ?? 1)(context) : []),
    ];
  };
}
