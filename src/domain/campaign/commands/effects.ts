import { roundOfTurn } from '../../encounter/effect-clock.js';
import { addEffect, effectsOn, removeEffect } from '../../encounter/effects.js';
import { activeCombatant, type Ending } from '../../encounter/encounter.js';
import { cleanName, type Command } from '../command.js';
import { checkedNumber } from '../fight/checks.js';
import { inFight, type FightWriter } from '../fight/writer.js';
import { rulesetOf } from '../queries.js';

export const MAX_ROUNDS = 999;

export interface Duration extends Pick<Ending, 'edge'> {
  /** Whose turn it goes by. The default is each target's own. */
  readonly anchor?: string;
  /** 1 is the anchor's next turn. 0 is the end of the one that it is taking. */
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
    const stacks = rulesetOf(writer.scene.state).fight.conditions.some(
      (each) => each.stacks && each.name === name,
    );
    for (const target of targets) {
      let ends = duration && endingOf(writer, target, duration);
      const earlier = effectsOn(writer.order, target).find((effect) => effect.name === name);
      if (stacks && duration && earlier?.ends) {
        ends = { ...earlier.ends, round: earlier.ends.round + duration.turns };
        writer.apply(removeEffect(writer.order, earlier));
      }
      writer.apply(
        addEffect(writer.order, { id: writer.scene.newId(), target, name, ...(ends && { ends }) }),
      );
    }
  });
}

export const endEffect = (id: string, target: string, effect: string): Command =>
  inFight(id, (writer) => writer.apply(removeEffect(writer.order, { id: effect, target })));

function endingOf(writer: FightWriter, target: string, { anchor = target, edge, turns }: Duration): Ending {
  const isActing = writer.combatant(anchor) === activeCombatant(writer.order);
  checkedNumber(turns, isActing && edge === 'end' ? 0 : 1, MAX_ROUNDS, 'turns');
  return { anchor, edge, round: roundOfTurn(writer.order, anchor, turns) };
}
