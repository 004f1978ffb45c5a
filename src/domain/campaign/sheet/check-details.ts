import type { CampaignState } from '../../changes/campaign-state.js';
import { existing } from '../../changes/command.js';
import { checkName } from '../../changes/names.js';
import { fail, ResultError, type Result } from '../../result.js';
import { optionsFor } from '../../rulesets/form.js';
import { readModifier } from '../../rulesets/modifiers.js';
import type { Campaign } from '../roster/campaign-kind.js';
import { rulesetOf } from '../roster/campaign-queries.js';
import { defineFormula } from './formula.js';
import {
  MAX_AMOUNT,
  MAX_TYPE_LENGTH,
  type Cost,
  type DamagePart,
  type Extra,
  type ForcedSave,
  type SkillDetails,
} from './skill-details.js';
import { checkedNumber } from './stats-input.js';

/** Returns the value, or throws the error as one of `field`. */
export function inField<T>(field: string, result: Result<T>): T {
  if (result.ok) return result.value;
  throw new ResultError({ ok: false, error: { ...result.error, field } });
}

/** Checks the given details and makes them canonical. An error's field is a path such as `extras.0.name`. */
export function checkedDetails(state: CampaignState, character: string, input: SkillDetails): SkillDetails {
  const { kind, cost, damage, extras, save, derived } = input;
  if (kind && !rulesetOf(state).play.kindNames[kind])
    throw new ResultError(
      fail('invalid-kind', `${rulesetOf(state).name} has no such kind of roll.`, { field: 'kind' }),
    );
  return {
    kind,
    derived,
    cost: cost && checkedCost(state, character, cost, 'cost'),
    damage: orNull(damage && checkedDamageParts(state, damage, 'damage')),
    extras: orNull(extras && checkedExtras(state, character, extras)),
    save: save && checkedSave(state, save),
  };
}

export function checkedDamageParts(
  state: CampaignState,
  parts: readonly DamagePart[],
  path: string,
  { allowNegativeModifiers }: Pick<Campaign, 'allowNegativeModifiers'> = existing(
    state,
    'campaign',
    state.id,
  ),
): DamagePart[] {
  return parts.map(({ expression, type }, index) => ({
    expression: (index === 0 ? checkedDamage : checkedAddition)(
      state,
      expression,
      `${path}.${index}.expression`,
      allowNegativeModifiers,
    ),
    type: checkedType(type, `${path}.${index}.type`),
  }));
}

function orNull<T>(list: T[] | null | undefined): T[] | null | undefined {
  return list?.length === 0 ? null : list;
}

function checkedExtras(state: CampaignState, character: string, extras: readonly Extra[]): Extra[] {
  const names = extras.map(({ name }, index) => inField(`extras.${index}.name`, checkName(name)));
  return extras.map(({ expression, type, cost }, index) => {
    const [path, name] = [`extras.${index}`, names[index] as string];
    if (names.indexOf(name) < index)
      throw new ResultError(fail('invalid-name', 'Another extra has that name.', { field: `${path}.name` }));
    return {
      name,
      expression: checkedAddition(state, expression, `${path}.expression`),
      type: checkedType(type, `${path}.type`),
      ...(cost && { cost: checkedCost(state, character, cost, `${path}.cost`) }),
    };
  });
}

function checkedDamage(
  state: CampaignState,
  expression: string,
  field: string,
  allowNegativeModifiers: boolean | undefined,
): string {
  const options = optionsFor(rulesetOf(state), expression, {});
  const definition = inField(
    field,
    defineFormula({ ruleset: rulesetOf(state).id, allowNegativeModifiers }, { expression, options }),
  );
  if (definition.label === undefined) return definition.expression;
  throw new ResultError(
    fail('invalid-expression', `Enter only the dice here, and “${definition.label}” as the type.`, { field }),
  );
}

/** Every part after the first is added to the roll as a modifier. */
export function checkedAddition(state: CampaignState, expression: string, field: string): string {
  const { value } = inField(field, readModifier(rulesetOf(state).id, expression));
  if (/^[-+]/.test(value)) return value.replace(/^\+/, '');
  throw new ResultError(fail('invalid-modifier', 'Enter the dice or the number to add.', { field }));
}

export function checkedType(text: string, field: string): string {
  const type = text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .toLowerCase();
  if (type.length <= MAX_TYPE_LENGTH) return type;
  throw new ResultError(
    fail('text-too-long', `A type can have at most ${MAX_TYPE_LENGTH} characters.`, { field }),
  );
}

/** A deleted resource is accepted, so that the skill can still be edited and costs it again once it is restored. */
function checkedCost(
  state: CampaignState,
  character: string,
  { resource, amount }: Cost,
  field: string,
): Cost {
  if (state.view('resource', resource)?.value?.character !== character)
    throw new ResultError(fail('invalid-cost', 'This character has no such resource.', { field }));
  return { resource, amount: checkedNumber(amount, 1, MAX_AMOUNT, field) };
}

export function checkedSave(
  state: CampaignState,
  { ability: wanted, difficulty, onSuccess }: ForcedSave,
): ForcedSave {
  const { name, play } = rulesetOf(state);
  const ability = play.saveAbilities.find((each) => each.toLowerCase() === wanted.toLowerCase());
  if (ability) return { ability, difficulty: checkedNumber(difficulty, 1, 99, 'save'), onSuccess };
  const message =
    play.saveAbilities.length > 0
      ? `Choose one of ${play.saveAbilities.join(', ')}.`
      : `${name} has no such saves.`;
  throw new ResultError(fail('invalid-save', message, { field: 'save' }));
}
