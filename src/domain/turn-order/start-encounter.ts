import { fail } from '../result.js';
import type { Encounter, Transition } from './encounter.js';
import { moveTurn, nobodyCanAct } from './move-turn.js';

/** Gives the turn to the top of the order, in the round that was being set up. */
export function startEncounter(encounter: Encounter): Transition {
  if (encounter.phase !== 'setup') return fail('already-started', 'The encounter has already started.');
  const first = encounter.combatants.find(({ defeated }) => !defeated);
  return first ? moveTurn(encounter, first.id, encounter.roundNumber) : nobodyCanAct();
}
