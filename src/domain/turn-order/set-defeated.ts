import { ok } from '../result.js';
import {
  combatantNotFound,
  findCombatant,
  withCombatant,
  type CombatantId,
  type Encounter,
  type Transition,
} from './encounter.js';

/** The defeated keep their place, and their turns are skipped. */
export function setDefeated(encounter: Encounter, combatantId: CombatantId, defeated: boolean): Transition {
  const found = findCombatant(encounter, combatantId);
  if (!found) return combatantNotFound();
  return ok({
    encounter: withCombatant(encounter, { ...found, defeated }),
    events: [{ type: 'DefeatedSet', combatantId, defeated }],
  });
}
