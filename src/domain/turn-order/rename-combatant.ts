import { fail, ok } from '../result.js';
import {
  combatantNotFound,
  findCombatant,
  withCombatant,
  type Encounter,
  type Transition,
} from './encounter.js';

export function renameCombatant(encounter: Encounter, id: string, text: string): Transition {
  const found = findCombatant(encounter, id);
  const name = text.trim();
  if (!found) return combatantNotFound();
  if (name === '') return fail('invalid-name', 'A combatant needs a name.');
  return ok({
    encounter: withCombatant(encounter, { ...found, name }),
    events: [{ type: 'CombatantRenamed', combatantId: found.id, name }],
  });
}
