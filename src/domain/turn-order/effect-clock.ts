import {
  findCombatant,
  isSameTurn,
  turnOf,
  type Direction,
  type Effect,
  type Encounter,
  type EncounterEvent,
  type Ending,
} from './encounter.js';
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

/** How often the ending's place will come round. The turn in which the effect began is not counted. */
export function roundsLeft(encounter: Encounter, ending: Ending): number {
  const left = dueRound(encounter, ending) - nextRoundAt(encounter, placeOf(encounter, ending)) + 1;
  return Math.min(left, ending.turns ?? left);
}

/** The round in which a move forwards passes an ending, if it does. */
function passedBy(from: Encounter, to: Encounter, ending: Ending): number | undefined {
  const anchor = findCombatant(from, ending.anchor);
  if (anchor && !anchor.defeated) {
    // Only its own turn counts: the players' order can be jumped about in while someone hidden acts.
    const { combatant, round } = turnOf(ending.edge === 'start' ? to : from);
    return combatant === anchor.id && round >= ending.round ? round : undefined;
  }
  const due = dueRound(from, ending);
  return due < nextRoundAt(to, placeOf(from, ending)) ? due : undefined;
}

/** Ends the effects whose moment a move passes, or restores those that it goes back over. */
export function tickEffects(
  from: Encounter,
  to: Encounter,
  direction: Direction,
): { encounter: Encounter; events: EncounterEvent[] } {
  if (!from.effects || isSameTurn(turnOf(from), turnOf(to))) return { encounter: to, events: [] };
  const events: EncounterEvent[] = [];
  const effects = from.effects.map((effect): Effect => {
    if (!effect.ends) return effect;
    const { passedIn: before, ...pending } = effect.ends;
    const hasNewerChanges = before !== undefined && before >= nextRoundAt(to, placeOf(to, pending));
    const passedIn =
      direction > 0 ? (before ?? passedBy(from, to, pending)) : hasNewerChanges ? undefined : before;
    if (passedIn === before) return effect;
    const ticked = { ...effect, ends: { ...pending, ...(passedIn && { passedIn }) } };
    events.push({ type: passedIn ? 'EffectEnded' : 'EffectRestored', effect: ticked });
    return ticked;
  });
  return { encounter: { ...to, effects }, events };
}
