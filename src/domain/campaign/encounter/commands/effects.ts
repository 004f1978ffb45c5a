import type { Command } from '../../../changes/command.js';
import { cleanName, looseName } from '../../../changes/names.js';
import { endsLater, roundOfTurn } from '../../../turn-order/effect-clock.js';
import { addEffect, effectsOn, extendEffect, removeEffect } from '../../../turn-order/effects.js';
import { activeCombatant, type Effect, type EffectExpiry } from '../../../turn-order/encounter.js';
import { rulesetOf } from '../../roster/campaign-queries.js';
import { checkedNumber } from '../../sheet/stats-input.js';
import { MAX_CONDITIONS } from '../../sheet/vitals-kind.js';
import { isPublic } from '../model/full-turn-order.js';
import { holdingConditionOf, unheldEffectsOf } from '../queries/held-effects.js';
import { allEffectsOn } from '../queries/situation.js';
import { characterOf, vitalsIn } from '../queries/stats.js';
import { recordVitals, removeAnyEffect } from './vitals.js';
import { inFight, type FightWriter } from './writer.js';

export const MAX_ROUNDS = 999;

export interface Duration extends Pick<EffectExpiry, 'edge'> {
  /** The combatant whose turns measure the duration. Defaults to each target. */
  readonly anchor?: string;
  /** Which of the anchor's turns ends the effect: 1 is the next turn, 0 the current one. */
  readonly turns: number;
}

/**
 * Without a duration, an effect lasts until it is removed, and on a character it outlasts the fight. With
 * `holder`, it depends on that combatant's concentration, which begins if it has not.
 */
export function giveEffect(
  id: string,
  targets: readonly string[],
  text: string,
  duration?: Duration,
  holder?: string,
): Command {
  return inFight(id, (writer) => {
    const name = cleanName(text);
    const given = targets.map((target) => ({ target, id: giveOne(writer, target, name, duration) }));
    const holding = holdingConditionOf(writer.context.state);
    if (!holder || !holding || holding.name === name) return;
    const held = effectNamed(writer, holder, holding.name)?.id ?? giveOne(writer, holder, holding.name);
    for (const { target: combatant, id } of given)
      writer.write('gm', {
        type: 'encounter.effect-held',
        payload: { combatant, id, holder: { target: holder, id: held } },
      });
  });
}

function effectNamed(writer: FightWriter, target: string, name: string): Effect | undefined {
  const vitals = vitalsIn(writer.context.state, writer.encounter, writer.combatant(target));
  return allEffectsOn(writer.order, target, vitals).find(
    (effect) => looseName(effect.name) === looseName(name),
  );
}

/** Returns the id of the effect. A combatant never has one twice: the longer stays, unless the rules add them up. */
export function giveOne(
  writer: FightWriter,
  target: string,
  name: string,
  duration?: Duration,
  key?: string,
): string {
  const condition = rulesetOf(writer.context.state).fight.conditions.find((each) => each.name === name);
  const ends = duration && endingOf(writer, target, duration);
  const combatant = writer.combatant(target);
  const earlier = effectNamed(writer, target, name);
  if (condition?.stacks && duration && earlier?.ends) {
    writer.applyOnce(extendEffect(writer.order, earlier, duration.turns), key);
    return earlier.id;
  }
  if (earlier && !condition?.brokenBy && !endsLater(writer.order, { ends }, earlier)) return earlier.id;
  if (earlier) removeAnyEffect(writer, combatant, earlier.id);
  const effect = { id: writer.context.newId(), name };
  // What is only prepared stays in the encounter, since a character's conditions are public.
  if (!ends && combatant.characterId && isPublic(writer.encounter, target))
    recordVitals(writer, combatant, { op: 'condition', ...effect });
  else writer.applyOnce(addEffect(writer.order, { ...effect, target, ...(ends && { ends }) }), key);
  return effect.id;
}

/** Ends or keeps the effects that a combatant's lost concentration held. */
export function settleHeldEffects(id: string, holder: string, choice: 'end' | 'keep'): Command {
  return inFight(id, (writer) => {
    for (const { id: effect, target } of unheldEffectsOf(writer.context.state, writer.encounter).get(
      holder,
    ) ?? [])
      if (choice === 'end') removeAnyEffect(writer, writer.combatant(target), effect);
      else
        writer.write('gm', {
          type: 'encounter.effect-held',
          payload: { combatant: target, id: effect, holder: null },
        });
  });
}

export const endEffect = (id: string, target: string, effect: string): Command =>
  inFight(id, (writer) => removeAnyEffect(writer, writer.combatant(target), effect));

/** Turns the effects without a duration that an encounter holds for characters into their lasting conditions. */
export function keepLastingEffects(writer: FightWriter): void {
  for (const combatant of writer.order.combatants) {
    if (!characterOf(writer.context.state, writer.encounter, combatant)) continue;
    const room =
      MAX_CONDITIONS - (vitalsIn(writer.context.state, writer.encounter, combatant).conditions?.length ?? 0);
    // What has no room stays in the encounter, since ending a fight must never be refused.
    for (const effect of effectsOn(writer.order, combatant.id)
      .filter(({ ends }) => !ends)
      .slice(0, Math.max(0, room))) {
      recordVitals(writer, combatant, { op: 'condition', id: effect.id, name: effect.name });
      writer.apply(removeEffect(writer.order, effect));
    }
  }
}

function endingOf(
  writer: FightWriter,
  target: string,
  { anchor = target, edge, turns }: Duration,
): EffectExpiry {
  const isActing = writer.combatant(anchor) === activeCombatant(writer.order);
  checkedNumber(turns, isActing && edge === 'end' ? 0 : 1, MAX_ROUNDS, 'turns');
  return { anchor, edge, turns, round: roundOfTurn(writer.order, anchor, turns) };
}
