import {
  findCombatant,
  isSameTurn,
  turnOf,
  type Direction,
  type Effect,
  type Encounter,
  type EncounterEvent,
  type EffectExpiry,
} from './encounter.js';
import { byInitiative } from './order.js';

/** The current place in the round: the active index, or -1 in set-up. A turn's edges are at ±0.25. */
function currentPlace({ phase, activeIndex }: Encounter): number {
  return phase === 'setup' ? -1 : activeIndex;
}

function placeOf({ combatants }: Encounter, { anchor, edge, vacated = {} }: EffectExpiry): number {
  const index = combatants.findIndex(({ id }) => id === anchor);
  if (index >= 0) return index + (edge === 'start' ? -0.25 : 0.25);
  const follower = combatants.findIndex(
    (each) => byInitiative(vacated, each) < 0 || (each.id === vacated.before && !byInitiative(vacated, each)),
  );
  return (follower < 0 ? combatants.length : follower) - 0.5;
}

function nextRoundAt(encounter: Encounter, place: number): number {
  return encounter.roundNumber + Number(place <= currentPlace(encounter));
}

/** The round of the anchor's `turns`-th turn from now. 0 means the anchor's current turn. */
export function roundOfTurn(encounter: Encounter, anchor: string, turns: number): number {
  const index = encounter.combatants.findIndex(({ id }) => id === anchor);
  return nextRoundAt(encounter, index) + turns - 1;
}

/** The round in which an effect will end, which a change of turn order may have postponed. */
export function dueRound(encounter: Encounter, ending: EffectExpiry): number {
  return Math.max(ending.round, nextRoundAt(encounter, placeOf(encounter, ending)));
}

/** The rounds until an effect ends, not counting the turn in which the effect began. */
export function roundsLeft(encounter: Encounter, ending: EffectExpiry): number {
  const left = dueRound(encounter, ending) - nextRoundAt(encounter, placeOf(encounter, ending)) + 1;
  return Math.min(left, ending.turns ?? left);
}

/** The round in which the effect ends if the turn advances from `from` to `to`, or else `undefined`. */
function passedBy(from: Encounter, to: Encounter, ending: EffectExpiry): number | undefined {
  const anchor = findCombatant(from, ending.anchor);
  if (anchor && !anchor.defeated) {
    // Only the anchor's own turn counts, since the public turn can skip around while a hidden combatant acts.
    const { combatant, round } = turnOf(ending.edge === 'start' ? to : from);
    return combatant === anchor.id && round >= ending.round ? round : undefined;
  }
  const due = dueRound(from, ending);
  return due < nextRoundAt(to, placeOf(from, ending)) ? due : undefined;
}

/** Ends the effects that expire when the turn moves forwards, or restores them when it moves back. */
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
    const endsAfterNewTurn = before !== undefined && before >= nextRoundAt(to, placeOf(to, pending));
    const passedIn =
      direction > 0 ? (before ?? passedBy(from, to, pending)) : endsAfterNewTurn ? undefined : before;
    if (passedIn === before) return effect;
    const ticked = { ...effect, ends: { ...pending, ...(passedIn && { passedIn }) } };
    events.push({ type: passedIn ? 'EffectEnded' : 'EffectRestored', effect: ticked });
    return ticked;
  });
  return { encounter: { ...to, effects }, events };
}

/** Whether the first effect outlasts the second. One without a duration outlasts any that has one. */
export function endsLater(
  encounter: Encounter,
  { ends: first }: Pick<Effect, 'ends'>,
  { ends: second }: Pick<Effect, 'ends'>,
): boolean {
  if (!first || !second) return second !== undefined;
  return (
    (dueRound(encounter, first) - dueRound(encounter, second) ||
      placeOf(encounter, first) - placeOf(encounter, second)) > 0
  );
}
