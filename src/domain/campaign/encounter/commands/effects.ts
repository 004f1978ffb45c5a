import type { Command } from '../../../changes/command.js';
import { cleanName } from '../../../changes/names.js';
import { roundOfTurn } from '../../../turn-order/effect-clock.js';
import { addEffect, effectsOn, extendEffect, removeEffect } from '../../../turn-order/effects.js';
import { activeCombatant, type EffectExpiry } from '../../../turn-order/encounter.js';
import { rulesetOf } from '../../roster/campaign-queries.js';
import { checkedNumber } from '../../sheet/stats-input.js';
import { inFight, type FightWriter } from './writer.js';

export const MAX_ROUNDS = 999;

export interface Duration extends Pick<EffectExpiry, 'edge'> {
  /** The combatant whose turns measure the duration. Defaults to each target. */
  readonly anchor?: string;
  /** Which of the anchor's turns ends the effect: 1 is the next turn, 0 the current one. */
  readonly turns: number;
}

/** Without a duration, an effect lasts until it is removed. */
export function giveEffect(
  id: string,
  targets: readonly string[],
  text: string,
  duration?: Duration,
): Command {
  return inFight(id, (writer) => {
    const name = cleanName(text);
    const condition = rulesetOf(writer.context.state).fight.conditions.find((each) => each.name === name);
    for (const target of targets) {
      const ends = duration && endingOf(writer, target, duration);
      const earlier = effectsOn(writer.order, target).find((effect) => effect.name === name);
      if (condition?.stacks && duration && earlier?.ends) {
        writer.apply(extendEffect(writer.order, earlier, duration.turns));
        continue;
      }
      if (condition?.brokenBy && earlier) writer.apply(removeEffect(writer.order, earlier));
      writer.apply(
        addEffect(writer.order, { id: writer.context.newId(), target, name, ...(ends && { ends }) }),
      );
    }
  });
}

export const endEffect = (id: string, target: string, effect: string): Command =>
  inFight(id, (writer) => writer.apply(removeEffect(writer.order, { id: effect, target })));

function endingOf(
  writer: FightWriter,
  target: string,
  { anchor = target, edge, turns }: Duration,
): EffectExpiry {
  const isActing = writer.combatant(anchor) === activeCombatant(writer.order);
  checkedNumber(turns, isActing && edge === 'end' ? 0 : 1, MAX_ROUNDS, 'turns');
  return { anchor, edge, turns, round: roundOfTurn(writer.order, anchor, turns) };
}
