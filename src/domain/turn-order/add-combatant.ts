import { fail, ok } from '../result.js';
import { findCombatant, type Combatant, type Encounter, type Transition } from './encounter.js';
import { reordered } from './order.js';

/** A newcomer has no initiative yet, so joins at the end and takes no turn away. */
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
