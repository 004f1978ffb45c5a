import { ok } from '../result.js';
import { advanceTurn } from './advance-turn.js';
import { withoutEffectsOf } from './effects.js';
import {
  activeCombatant,
  combatantNotFound,
  findCombatant,
  type CombatantId,
  type Encounter,
  type Transition,
} from './encounter.js';
import { reordered } from './order.js';

/** Removing the active combatant passes the turn on first. Removing anyone else moves no turn. */
export function removeCombatant(encounter: Encounter, combatantId: CombatantId): Transition {
  if (!findCombatant(encounter, combatantId)) return combatantNotFound();
  const next = activeCombatant(encounter)?.id === combatantId ? advanceTurn(encounter) : undefined;
  const passes = next?.ok && activeCombatant(next.value.encounter)?.id !== combatantId;
  const before = passes ? next.value : { encounter, events: [] };
  const remaining = encounter.combatants.filter(({ id }) => id !== combatantId);
  return ok({
    encounter: reordered(withoutEffectsOf(before.encounter, combatantId), remaining),
    events: [...before.events, { type: 'CombatantRemoved', combatantId }],
  });
}
