import { fail, ok } from '../result.js';
import {
  combatantNotFound,
  findCombatant,
  type CombatantId,
  type Encounter,
  type Transition,
} from './encounter.js';
import { reordered } from './order.js';

/** Sets an initiative, or clears it with `undefined`. */
export function setInitiative(
  encounter: Encounter,
  combatantId: CombatantId,
  value: number | undefined,
): Transition {
  const found = findCombatant(encounter, combatantId);
  if (!found) return combatantNotFound();
  if (value !== undefined && !Number.isInteger(value)) {
    return fail('invalid-initiative', 'An initiative is a whole number.');
  }
  const { initiative: previousValue, ...unset } = found;
  const updated = value === undefined ? unset : { ...unset, initiative: value };
  const list = encounter.combatants.map((combatant) => (combatant === found ? updated : combatant));
  return ok({
    encounter: reordered(encounter, list),
    events: [{ type: 'InitiativeSet', combatantId, previousValue, newValue: value }],
  });
}
