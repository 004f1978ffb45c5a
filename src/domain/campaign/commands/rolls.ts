import type { Roll } from '../../rulesets/roll.js';
import type { RollRecipe } from '../../rulesets/ruleset.js';
import { privateAudienceOf } from '../audience.js';
import { currentCall } from '../calls.js';
import { ROLL_LOG } from '../change.js';
import { existing, type Command, type Draft } from '../command.js';
import { strikeIdOf } from '../hash.js';
import type { LoggedRoll } from '../logged-roll.js';
import type { Payload } from '../payloads.js';

export type Visibility = 'public' | 'private';

/** A roll as it is kept. */
export type RollRecord = Payload<'roll.made'>;

/** What is to be rolled, by whom and for whom. */
export interface RollOrder extends Pick<RollRecord, 'character' | 'skill'> {
  readonly definition: RollRecipe;
  readonly visibility: Visibility;
  /** The GM's call that this roll answers for its character. */
  readonly callId?: string;
}

export type RollSource = 'device' | 'entered';

export function rollRecordOf(
  definition: RollRecipe,
  roll: Roll,
  now: number,
  source: RollSource = 'device',
): RollRecord {
  const { ruleset, expression, options, adjustments, label } = definition;
  return { ...roll, at: now, source, definition: { ruleset, expression, options, adjustments, label } };
}

/** The roll is the first change. No fold reads rolls, so an answer to a call is a change of its own. */
export function logRoll(order: RollOrder, roll: Roll, source?: RollSource): Command {
  return ({ state, actor, now }) => {
    const [character, skill] = [order.character, order.skill].map(
      (each) => each && { id: each.id, name: each.name },
    );
    const audience = order.visibility === 'public' ? 'all' : privateAudienceOf(actor);
    const record = { ...rollRecordOf(order.definition, roll, now, source), character, skill };
    const drafts: Draft[] = [{ entity: ROLL_LOG, audience, type: 'roll.made', payload: record }];
    if (order.callId && character) {
      const payload = {
        character: character.id,
        total: roll.total,
        marks: roll.marks,
        source: record.source,
      };
      // When the GM answers privately for a player, that player must learn that the call is answered.
      const owner = state.get('member', existing(state, 'character', character.id).owner) ?? actor;
      drafts.push({
        entity: order.callId,
        audience: audience === 'all' ? audience : privateAudienceOf(owner),
        type: 'call.answered',
        payload,
      });
    }
    return drafts;
  };
}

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
