import type { ParsedChange, Payload } from '../../../changes/change-type.js';
import { actionKey } from '../../../changes/change.js';
import { applyOnce } from '../../../idempotency.js';
import { addCombatant } from '../../../turn-order/add-combatant.js';
import { addEffect, extendEffect, placeVacatedBy, removeEffect } from '../../../turn-order/effects.js';
import {
  combatantId,
  findCombatant,
  isSameTurn,
  turnOf,
  type Combatant,
  type Effect,
  type Encounter,
  type Transition,
} from '../../../turn-order/encounter.js';
import { moveTurn } from '../../../turn-order/move-turn.js';
import { clearInitiatives, openRound } from '../../../turn-order/open-round.js';
import { orderTie } from '../../../turn-order/order-tie.js';
import { removeCombatant } from '../../../turn-order/remove-combatant.js';
import { renameCombatant } from '../../../turn-order/rename-combatant.js';
import { setDefeated } from '../../../turn-order/set-defeated.js';
import { setInitiative } from '../../../turn-order/set-initiative.js';
import { hasBegunUnseen, type PublicLayer } from './layers.js';

/** One parsed change, as the input to a layer's fold. */
export interface EncounterFoldStep {
  readonly parsed: ParsedChange;
  /** The change's `actionKey`. */
  readonly action: string;
  readonly retracted: boolean;
}

/** Applies one public change through the turn-order transitions. A failed transition changes nothing. */
export function foldPublic<T extends PublicLayer>(
  layer: T,
  { parsed, action, retracted }: EncounterFoldStep,
): T {
  const { type, payload } = parsed;
  // A retracted move still applies, since `step` must keep increasing. Undo writes an opposite move instead.
  if (type === 'encounter.turn-moved')
    return withTurn(layer, { ...payload, clears: payload.clears && !retracted });
  // A retracted addition applies until its retraction is folded, since moves in between may refer to it.
  if (type === 'encounter.combatant-added') {
    const isRepeat = payload.once && layer.arrivals.some(({ id }) => id === payload.combatant);
    return isRepeat ? layer : withArrival(layer, newcomerOf(payload), action);
  }
  return retracted ? layer : applyOnce(layer, keyOf(parsed), () => replay(layer, parsed));
}

export function keyOf({ payload }: ParsedChange): string | undefined {
  return 'key' in payload ? payload.key : undefined;
}

function replay<T extends PublicLayer>(layer: T, { type, payload }: ParsedChange): T {
  const { order } = layer;
  switch (type) {
    case 'encounter.opened':
      return { ...layer, ...payload, onTable: true };
    case 'encounter.ended':
    case 'encounter.habit-told':
    case 'encounter.start-told':
      return { ...layer, ...payload };
    case 'encounter.retracted':
      return withoutArrivals(layer, actionKey(payload));
    case 'encounter.combatant-removed':
      return without(layer, payload.combatant);
    case 'encounter.combatant-renamed':
      return {
        ...after(layer, renameCombatant(order, payload.combatant, payload.name)),
        arrivals: [...layer.arrivals, { id: payload.combatant, name: payload.name }],
      };
    case 'encounter.defeated-set':
      return after(layer, setDefeated(order, combatantId(payload.combatant), payload.defeated));
    case 'encounter.initiative-set':
      if (
        payload.unlessBegun &&
        (order.phase !== 'setup' || hasBegunUnseen(layer)) &&
        findCombatant(order, payload.combatant)?.initiative !== undefined
      )
        return layer;
      if (payload.fills && !canFillInitiative(order, payload)) return layer;
      return after(layer, setInitiative(order, combatantId(payload.combatant), payload.value ?? undefined));
    case 'encounter.tie-ordered':
      return after(layer, orderTie(order, payload.combatant, payload.before));
    case 'encounter.effect-added':
      return after(layer, addEffect(order, withVacatedAnchor(layer, effectOf(payload))));
    case 'encounter.effect-extended':
      return after(layer, extendEffect(order, { id: payload.id, target: payload.combatant }, payload.rounds));
    case 'encounter.effect-removed':
      return after(layer, removeEffect(order, { id: payload.id, target: payload.combatant }));
    case 'encounter.number-told':
      return { ...layer, numbers: { ...layer.numbers, [payload.combatant]: payload.numbered } };
    case 'encounter.health-told':
      return { ...layer, health: { ...layer.health, [payload.combatant]: payload.word } };
    default:
      return layer;
  }
}

function canFillInitiative(
  order: Encounter,
  { combatant, fills }: Payload<'encounter.initiative-set'>,
): boolean {
  return (
    findCombatant(order, combatant)?.initiative === undefined &&
    (fills === true || fills === order.roundNumber)
  );
}

export function newcomerOf({ combatant, name, character }: Payload<'encounter.combatant-added'>): Combatant {
  return { id: combatantId(combatant), name, ...(character && { characterId: character }) };
}

export function effectOf({ combatant, key, ...effect }: Payload<'encounter.effect-added'>): Effect {
  return { ...effect, target: combatant };
}

function after<T extends PublicLayer>(layer: T, transition: Transition): T {
  return transition.ok ? { ...layer, order: transition.value.encounter } : layer;
}

function withArrival<T extends PublicLayer>(layer: T, newcomer: Combatant, broughtBy: string): T {
  return {
    ...after(layer, addCombatant(layer.order, newcomer)),
    arrivals: [...layer.arrivals, { ...newcomer, broughtBy }],
    departures: layer.departures.filter(({ id }) => id !== newcomer.id),
  };
}

/** Removes the combatants that an action added, except those that another action also added. */
function withoutArrivals<T extends PublicLayer>(layer: T, action: string): T {
  const arrivals = layer.arrivals.filter(({ broughtBy }) => broughtBy !== action);
  return layer.arrivals
    .filter(({ broughtBy }) => broughtBy === action)
    .filter(({ id }) => !arrivals.some((other) => other.id === id && other.broughtBy))
    .reduce((rest, { id }) => without(rest, id), { ...layer, arrivals });
}

function without<T extends PublicLayer>(layer: T, id: string): T {
  const { order } = layer;
  const leaver = findCombatant(order, id);
  if (!leaver) return layer;
  const vacated = placeVacatedBy(order, id);
  const successor = vacated.before ?? order.combatants[0]?.id;
  return {
    ...after(layer, removeCombatant(order, leaver.id)),
    arrivals: layer.arrivals.map((each) => (each.id === id ? { ...each, broughtBy: undefined } : each)),
    departures: [...layer.departures, { id, characterId: leaver.characterId, vacated, successor }],
  };
}

/** Points an effect at its anchor's vacated place, if the anchor was removed before the effect synced. */
function withVacatedAnchor({ departures }: PublicLayer, effect: Effect): Effect {
  const vacated = departures.find(({ id }) => id === effect.ends?.anchor)?.vacated;
  return effect.ends && vacated ? { ...effect, ends: { ...effect.ends, vacated } } : effect;
}

function withTurn<T extends PublicLayer>(
  layer: T,
  { turn, step, clears, back }: Payload<'encounter.turn-moved'>,
): T {
  if (step < layer.step) return layer;
  let { combatant, round } = turn;
  if (combatant === null) {
    const opened = after({ ...layer, step }, openRound(layer.order, round, back ? -1 : 1));
    // If two devices open the same round, only the first clears initiatives, so rolls in between survive.
    const isFirst = !isSameTurn(turnOf(layer.order), turn);
    return clears && isFirst ? after(opened, clearInitiatives(opened.order)) : opened;
  }
  // If another GM device removed the combatant, pass the turn on. Departures are in order, so one pass does.
  for (const { id, successor, vacated } of layer.departures) {
    if (id !== combatant || successor === undefined) continue;
    combatant = successor;
    round += Number(vacated.before === undefined);
  }
  return after({ ...layer, step }, moveTurn(layer.order, combatantId(combatant), round, back ? -1 : 1));
}
