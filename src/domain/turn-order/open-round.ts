import { ok } from '../result.js';
import { tickEffects } from './effect-clock.js';
import type { Combatant, Direction, Encounter, Transition } from './encounter.js';

/** Goes to the set-up of a round, in which it is nobody's turn. */
export function openRound(encounter: Encounter, roundNumber: number, direction: Direction = 1): Transition {
  const opened = tickEffects(
    encounter,
    { ...encounter, activeIndex: 0, roundNumber, phase: 'setup' },
    direction,
  );
  return ok({ ...opened, events: [{ type: 'RoundOpened', roundNumber }, ...opened.events] });
}

export function withoutInitiative({ initiative, ...unset }: Combatant): Combatant {
  return unset;
}

/** Clears all initiatives. Combatants keep their order until they roll again. */
export function clearInitiatives(encounter: Encounter): Transition {
  return ok({
    encounter: { ...encounter, combatants: encounter.combatants.map(withoutInitiative) },
    events: [{ type: 'InitiativesCleared' }],
  });
}
