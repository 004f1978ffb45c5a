import { unwrap } from '../../../result.js';
import { isSameEffect } from '../../../turn-order/effects.js';
import {
  combatantId,
  findCombatant,
  type Combatant,
  type Effect,
  type Encounter,
} from '../../../turn-order/encounter.js';
import { moveTurn } from '../../../turn-order/move-turn.js';
import { byInitiative, reordered } from '../../../turn-order/order.js';
import type { Layers, SecretLayer } from './layers.js';

export function isPublic({ order }: Layers, combatant: string): boolean {
  return findCombatant(order, combatant) !== undefined;
}

export function hiddenRows({ order, secret }: Layers): Combatant[] {
  const shown = new Set(order.combatants.map(({ id }) => id));
  return secret?.rows.filter(({ id }) => !shown.has(id)) ?? [];
}

/** The hidden combatant whose turn it is, if any. Players still see the previous turn meanwhile. */
export function activeHiddenCombatant(encounter: Layers): Combatant | undefined {
  const note = encounter.secret?.note;
  if (note?.step !== encounter.step) return undefined;
  return hiddenRows(encounter).find(({ id }) => id === note.turn.combatant);
}

/** All combatants by initiative. Ties follow the GM's `ranking`, with unranked combatants last. */
export function ranked(encounter: Layers): Combatant[] {
  const ranks = new Map(encounter.secret?.ranking.map((id, rank) => [id, rank]));
  const rankOf = ({ id }: Combatant): number => ranks.get(id) ?? ranks.size;
  return [...encounter.order.combatants, ...hiddenRows(encounter)].sort(
    (a, b) => byInitiative(a, b) || rankOf(a) - rankOf(b),
  );
}

/** The turn order including hidden combatants and effects. Public combatants keep their relative order. */
export function fullTurnOrder(encounter: Layers): Encounter {
  const { order, secret } = encounter;
  if (!secret) return order;
  const hidden = new Set(hiddenRows(encounter));
  const shown = [...order.combatants];
  const merged = reordered(
    order,
    ranked(encounter).map((each) => (hidden.has(each) ? each : (shown.shift() as Combatant))),
  );
  const actor = activeHiddenCombatant(encounter);
  const present =
    actor && secret.note
      ? unwrap(moveTurn(merged, combatantId(actor.id), secret.note.turn.round)).encounter
      : merged;
  return { ...present, effects: wholeEffects(encounter, present.effects ?? [], secret) };
}

function wholeEffects(encounter: Layers, shown: readonly Effect[], secret: SecretLayer): Effect[] {
  const wasDismissed = (effect: Effect): boolean =>
    secret.shared[effect.id] === true &&
    isPublic(encounter, effect.target) &&
    !shown.some((publicCopy) => isSameEffect(publicCopy, effect));
  return [
    ...shown.filter((publicCopy) => !secret.effects.some((effect) => isSameEffect(publicCopy, effect))),
    ...secret.effects.filter((effect) => !wasDismissed(effect)),
  ];
}
