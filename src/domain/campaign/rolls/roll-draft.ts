import { privateAudienceOf } from '../../changes/audience.js';
import { ROLL_LOG } from '../../changes/change.js';
import { editOf, type CommandContext, type Draft } from '../../changes/command.js';
import { fail, ResultError } from '../../result.js';
import type { Roll } from '../../rulesets/roll.js';
import { spendingDrafts } from '../resources/resource-kind.js';
import type { RollRecord } from './roll-kind.js';
import { rollRecordOf } from './roll-record.js';
import type { RollRequest, RollSource } from './roll-request.js';

/** More dice than this cannot fit in one change. Counting them is much faster than serializing them. */
const MAX_LOGGED_DICE = 8000;

/** Drafts a roll's log entry, which stores the character's and skill's names at the time of the roll. */
export function rollDraft(
  { state, actor, now, localTime = now }: CommandContext,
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
  const { followUp, save, visibility, aim, resists } = request;
  const isSecretCost =
    visibility === 'public' && request.spent?.some(({ id }) => state.get('resource', id)?.audience === 'gm');
  const spent = isSecretCost ? undefined : request.spent;
  return {
    entity: ROLL_LOG,
    audience: request.visibility === 'public' ? 'all' : privateAudienceOf(actor),
    type: 'roll.made',
    payload: {
      ...rollRecordOf(request.definition, roll, localTime, source),
      character,
      skill,
      followUp,
      aim,
      resists,
      save,
      spent,
      damage: damageByType(request, roll),
    },
  };
}

/** Drafts what a roll uses up: the resources that it costs, and the modifiers that lasted for one roll. */
export function usageDrafts({ state }: CommandContext, { spent = [], usedUp = [] }: RollRequest): Draft[] {
  return [
    ...spent.flatMap(({ id, amount }) => {
      const resource = state.get('resource', id);
      return resource ? spendingDrafts(resource, amount) : [];
    }),
    ...usedUp.flatMap((id) =>
      state.get('modifier', id) ? editOf(state, 'modifier', id, { on: false }) : [],
    ),
  ];
}

/** A modifier without a type of its own, and a one-off bonus, count towards the first type. */
function damageByType(
  { damageTypes = [] }: RollRequest,
  { total, modifierTotals = [] }: Roll,
): RollRecord['damage'] {
  const [first = '', ...others] = damageTypes;
  if (!damageTypes.some(Boolean)) return undefined;
  const amounts = new Map([[first, total]]);
  modifierTotals.forEach((amount, index) => {
    const type = others[index] || first;
    amounts.set(first, (amounts.get(first) ?? 0) - amount);
    amounts.set(type, (amounts.get(type) ?? 0) + amount);
  });
  return [...amounts].map(([type, amount]) => ({ type, amount }));
}
