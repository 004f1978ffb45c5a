import { fail, ok } from '../result.js';
import { combatantNotFound, findCombatant, type Encounter, type Transition } from './encounter.js';
import { reordered } from './order.js';

/** Puts a combatant just ahead of another who has the same initiative. */
export function orderTie(encounter: Encounter, id: string, beforeId: string): Transition {
  const [mover, before] = [id, beforeId].map((each) => findCombatant(encounter, each));
  if (!mover || !before) return combatantNotFound();
  if (mover === before || mover.initiative !== before.initiative)
    return fail('not-tied', 'Only combatants with the same initiative can change places.');
  const others = encounter.combatants.filter((each) => each !== mover);
  return ok({
    encounter: reordered(encounter, others.toSpliced(others.indexOf(before), 0, mover)),
    events: [{ type: 'TieOrdered', combatantId: mover.id, before: before.id }],
  });
}
