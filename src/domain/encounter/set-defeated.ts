import { ok } from '../result.js';
import {
  combatantNotFound,
  findCombatant,
  type CombatantId,
  type Encounter,
  type Transition,
} from './encounter.js';

/** The defeated keep their place, and their turns are skipped. */
export function setDefeated(encounter: Encounter, combatantId: CombatantId, defeated: boolean): Transition {
  if (!findCombatant(encounter, combatantId)) return combatantNotFound();
  const combatants = encounter.combatants.map((each) =>
    each.id === combatantId ? { ...each, defeated } : each,
  );
  return ok({
    encounter: { ...encounter, combatants },
    events: [{ type: 'DefeatedSet', combatantId, defeated }],
  });
}
