import type { Roll } from '../../rulesets/roll.js';
import type { RollRecipe } from '../../rulesets/ruleset.js';
import { privateAudienceOf } from '../audience.js';
import { ROLL_LOG } from '../change.js';
import type { Command, Draft } from '../command.js';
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
  return ({ actor, now }) => {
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
      drafts.push({ entity: order.callId, audience, type: 'call.answered', payload });
    }
    return drafts;
  };
}

/** A roll is never edited or erased. Striking it out only marks it, for the same audience. */
export function strikeRoll(roll: LoggedRoll, struck: boolean): Command {
  const payload = { roll: roll.id, roller: roll.author, struck };
  return () => [{ entity: strikeIdOf(roll), audience: roll.audience, type: 'strike.set', payload }];
}
