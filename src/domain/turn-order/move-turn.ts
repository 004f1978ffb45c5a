import { fail, ok, type Failure } from '../result.js';
import { tickEffects } from './effect-clock.js';
import {
  combatantNotFound,
  type CombatantId,
  type Direction,
  type Encounter,
  type Transition,
} from './encounter.js';

/** Gives the turn to a combatant in a round, which also ends the set-up. */
export function moveTurn(
  encounter: Encounter,
  combatantId: CombatantId,
  roundNumber: number,
  direction: Direction = 1,
): Transition {
  const activeIndex = encounter.combatants.findIndex(({ id }) => id === combatantId);
  if (activeIndex < 0) return combatantNotFound();
  const moved = tickEffects(
    encounter,
    { ...encounter, activeIndex, roundNumber, phase: 'running' },
    direction,
  );
  return ok({ ...moved, events: [{ type: 'TurnMoved', combatantId, roundNumber }, ...moved.events] });
}

/** Moves the turn to the nearest undefeated combatant, changing the round when the order wraps around. */
export function walkTurn(encounter: Encounter, direction: Direction): Transition {
  if (encounter.phase === 'setup') return fail('not-started', 'Start the encounter first.');
  const { combatants, activeIndex, roundNumber } = encounter;
  for (let distance = 1; distance <= combatants.length; distance++) {
    const place = activeIndex + direction * distance;
    const round = roundNumber + Math.floor(place / combatants.length);
    if (round < 1) return fail('at-first-turn', 'This is the first turn of the encounter.');
    const candidate = combatants.at(place % combatants.length);
    if (candidate && !candidate.defeated) return moveTurn(encounter, candidate.id, round, direction);
  }
  return nobodyCanAct();
}

export function nobodyCanAct(): Failure {
  return fail('nobody-can-act', 'Nobody in the encounter can take a turn.');
}
