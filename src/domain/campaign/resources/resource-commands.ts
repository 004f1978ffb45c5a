import { editOf, entityId, existing, type Command } from '../../changes/command.js';
import { cleanName } from '../../changes/names.js';
import { fail, ResultError } from '../../result.js';
import type { Refill } from '../../rulesets/play-rules.js';
import { MAX_AMOUNT } from '../sheet/skill-details.js';
import { checkedNumber } from '../sheet/stats-input.js';
import { spendingDrafts, type Resource } from './resource-kind.js';
import { MAX_RESOURCES, resourcesOf } from './resource-queries.js';

export interface ResourceInput {
  readonly name: string;
  readonly maximum: number | null;
  readonly refills: readonly Refill[];
  /** What is left now. A new resource starts full, or at 0 if it has no maximum. */
  readonly left?: number;
}

export function createResource(character: string, { name, maximum, refills, left }: ResourceInput): Command {
  return (context) => {
    const { audience } = existing(context.state, 'character', character);
    const payload = {
      character,
      name: cleanName(name),
      maximum: checkedMaximum(maximum),
      refills: checkedRefills(refills, maximum),
    };
    if (resourcesOf(context.state, character).length >= MAX_RESOURCES)
      throw new ResultError(
        fail('limit-reached', `A character can have at most ${MAX_RESOURCES} resources.`),
      );
    const id = entityId(context);
    return [
      { entity: id, audience, type: 'resource.created', payload },
      ...spendingDrafts(
        { id, audience },
        left === undefined ? 0 : (maximum ?? 0) - checkedLeft(left, maximum),
      ),
    ];
  };
}

export function editResource(id: string, input: Partial<ResourceInput>): Command {
  return ({ state }) => {
    const before = existing(state, 'resource', id);
    const maximum = input.maximum === undefined ? before.maximum : checkedMaximum(input.maximum);
    const refills = checkedRefills(input.refills ?? before.refills, maximum);
    const name = input.name === undefined ? undefined : cleanName(input.name);
    const left = input.left === undefined ? undefined : checkedLeft(input.left, maximum);
    return editOf(state, 'resource', id, { name, maximum, refills, left });
  };
}

/** A negative amount is a gain. Spending more than is left is allowed. */
export function spendResource(id: string, amount: number): Command {
  return ({ state }) =>
    spendingDrafts(existing(state, 'resource', id), checkedNumber(amount, -MAX_AMOUNT, MAX_AMOUNT, 'amount'));
}

function checkedMaximum(maximum: number | null): number | null {
  return maximum === null ? null : checkedNumber(maximum, 1, MAX_AMOUNT, 'maximum');
}

function checkedLeft(left: number, maximum: number | null): number {
  return checkedNumber(left, -MAX_AMOUNT, maximum ?? MAX_AMOUNT, 'left');
}

function checkedRefills(refills: readonly Refill[], maximum: number | null): Resource['refills'] {
  return refills.map(({ when, amount, from = 6 }, index) => {
    const refuse = (message: string): never => {
      throw new ResultError(fail('invalid-refill', message, { field: when }));
    };
    if (refills.findIndex((each) => each.when === when) < index)
      refuse('A resource has one refill for each occasion.');
    if (typeof amount === 'number') checkedNumber(amount, 1, MAX_AMOUNT, when);
    else if (maximum === null) refuse(`Refilling ${amount} needs a maximum. Enter one, or refill a number.`);
    return { when, amount, ...(when === 'recharge' && { from: checkedNumber(from, 2, 6, when) }) };
  });
}
