import type { Command, Draft } from '../../changes/command.js';
import { currentCall } from './call-queries.js';
import type { LoggedRoll } from './logged-roll.js';
import { strikeIdOf } from './strike-kind.js';

/** A roll is never edited or erased. Striking it out marks it, and reopens a call that it answered. */
export function strikeRoll(roll: LoggedRoll, struck: boolean): Command {
  return ({ state }) => {
    const { id, author, action, audience } = roll;
    const drafts: Draft[] = [
      {
        entity: strikeIdOf(roll),
        audience,
        type: 'strike.set',
        payload: { roll: id, roller: author, struck },
      },
    ];
    const call = currentCall(state);
    const answer = call?.answers.find((each) => each.action === action);
    if (call && answer && struck)
      drafts.push({
        entity: call.id,
        audience: answer.audience,
        type: 'call.retracted',
        payload: { action, author },
      });
    return drafts;
  };
}
