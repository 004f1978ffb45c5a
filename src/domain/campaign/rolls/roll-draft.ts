import { privateAudienceOf } from '../../changes/audience.js';
import { ROLL_LOG } from '../../changes/change.js';
import type { CommandContext, Draft } from '../../changes/command.js';
import { fail, ResultError } from '../../result.js';
import type { Roll } from '../../rulesets/roll.js';
import { rollRecordOf } from './roll-record.js';
import type { RollRequest, RollSource } from './roll-request.js';

/** More dice than this cannot fit in one change. Counting them is much faster than serializing them. */
const MAX_LOGGED_DICE = 8000;

/** Drafts a roll's log entry, which stores the character's and skill's names at the time of the roll. */
export function rollDraft(
  { actor, now, localTime = now }: CommandContext,
  request: RollRequest,
  roll: Roll,
  source?: RollSource,
): Draft {
  if (roll.dice.length > MAX_LOGGED_DICE)
    throw new ResultError(
      fail('change-too-large', `That roll came to ${roll.dice.length} dice, which is too many for the log.`),
    );
  const [character, skill] = [request.character, request.skill].map(
    (each) => each && { id: each.id, name: each.name },
  );
  return {
    entity: ROLL_LOG,
    audience: request.visibility === 'public' ? 'all' : privateAudienceOf(actor),
    type: 'roll.made',
    payload: { ...rollRecordOf(request.definition, roll, localTime, source), character, skill },
  };
}
