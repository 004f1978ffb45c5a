import type { Effect, Encounter, EncounterEvent, Ending } from './encounter.js';
import { byInitiative } from './order.js';

/** A combatant's turn is at its index, with its edges just around it. The set-up comes before them all. */
function presentPlace({ phase, activeIndex }: Encounter): number {
  return phase === 'setup' ? -1 : activeIndex;
}

function placeOf({ combatants }: Encounter, { anchor, edge, vacated = {} }: Ending): number {
  const index = combatants.findIndex(({ id }) => id === anchor);
  if (index >= 0) return index + (edge === 'start' ? -0.25 : 0.25);
  const follower = combatants.findIndex(
    (each) => byInitiative(vacated, each) < 0 || (each.id === vacated.before && !byInitiative(vacated, each)),
  );
  return (follower < 0 ? combatants.length : follower) - 0.5;
}

function nextRoundAt(encounter: Encounter, place: number): number {
  return encounter.roundNumber + Number(place <= presentPlace(encounter));
}

/** The round of the anchor's `turns`-th turn from now. With 0, that is the turn which it is taking. */
export function roundOfTurn(encounter: Encounter, anchor: string, turns: number): number {
  const index = encounter.combatants.findIndex(({ id }) => id === anchor);
  return nextRoundAt(encounter, index) + turns - 1;
}

/** The round in which an ending will come, which a reorder may have put off. */
export function dueRound(encounter: Encounter, ending: Ending): number {
  return Math.max(ending.round, nextRoundAt(encounter, placeOf(encounter, ending)));
}

/** How often the ending's place will come round, the last time included. */
export function roundsLeft(encounter: Encounter, ending: Ending): number {
  return dueRound(encounter, ending) - nextRoundAt(encounter, placeOf(encounter, ending)) + 1;
}

/** Ends the effects whose moment a move passes, and restores those that it goes back over. */
export function tickEffects(
  from: Encounter,
  to: Encounter,
): { encounter: Encounter; events: EncounterEvent[] } {
  if (!from.effects) return { encounter: to, events: [] };
  const hasPassed = (round: number, place: number): boolean => round < nextRoundAt(to, place);
  const goesBack = !hasPassed(from.roundNumber, presentPlace(from));
  const events: EncounterEvent[] = [];
  const effects = from.effects.map((effect): Effect => {
    if (!effect.ends) return effect;
    const { passedIn, ...pending } = effect.ends;
    const place = placeOf(from, pending);
    const due = dueRound(from, pending);
    const ends = passedIn === undefined && hasPassed(due, place);
    const returns = passedIn !== undefined && goesBack && !hasPassed(passedIn, place);
    if (!ends && !returns) return effect;
    const ticked = { ...effect, ends: ends ? { ...pending, passedIn: due } : pending };
    events.push({ type: ends ? 'EffectEnded' : 'EffectRestored', effect: ticked });
    return ticked;
  });
  return { encounter: { ...to, effects }, events };
}
