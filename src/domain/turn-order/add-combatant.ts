import { fail, ok } from '../result.js';
import { findCombatant, type Combatant, type Encounter, type Transition } from './encounter.js';
import { reordered } from './order.js';

/** A new combatant has no initiative yet, so it joins at the end. The active combatant stays the same. */
export function addCombatant(encounter: Encounter, newcomer: Omit<Combatant, 'initiative'>): Transition {
  const name = newcomer.name.trim();
  if (name === '') return fail('invalid-name', 'A combatant needs a name.');
  if (findCombatant(encounter, newcomer.id)) {
    return fail('duplicate-combatant', `${name} is already in the encounter.`);
  }
  return ok({
    encounter: reordered(encounter, [...encounter.combatants, { ...newcomer, name }]),
    events: [{ type: 'CombatantAdded', combatantId: newcomer.id }],
  });
}
