import type { CampaignState } from '../../changes/campaign-state.js';
import { MAX_NOTES_LENGTH } from '../../changes/fields.js';
import { checkName } from '../../changes/names.js';
import { attempt, fail, ResultError } from '../../result.js';
import { completeExpression, optionsFor } from '../../rulesets/form.js';
import { rulesetOf } from '../roster/campaign-queries.js';
import {
  checkedAddition,
  checkedDamageParts,
  checkedSave,
  checkedType,
  inField,
} from '../sheet/check-details.js';
import { defineFormula } from '../sheet/formula.js';
import type { DamagePart } from '../sheet/skill-details.js';
import { checkedNumber, checkedText } from '../sheet/stats-input.js';
import { actionKeyOf, MAX_LINE_LENGTH, type CreatureAction, type StatBlockFigures } from './stat-block.js';

/** A creature's saves and actions may be negative, whatever the house rule says of skills. */
const SIGNED = { allowNegativeModifiers: true };

const MAX_USES = 99;

/** Checks the figures that are given, and leaves the others undefined. */
export function checkedFigures(state: CampaignState, input: StatBlockFigures): StatBlockFigures {
  const { challenge, abilities, saves, resistances, legendaryActions, soak } = input;
  const lines = (['type', 'speed', 'senses', 'languages', 'conditionImmunities'] as const).map(
    (key) => [key, input[key] && checkedText(input[key], MAX_LINE_LENGTH, key)] as const,
  );
  return {
    ...Object.fromEntries(lines),
    challenge: challenge && checkedText(challenge, 10, 'challenge'),
    abilities: abilities && checkedByAbility(state, abilities, [1, 30], 'abilities'),
    saves: saves && checkedByAbility(state, saves, [-99, 99], 'saves'),
    resistances: resistances?.map(({ type, effect, when }) => ({
      type: checkedType(type, effect),
      effect,
      ...(when && { when: checkedText(when, MAX_LINE_LENGTH, effect) }),
    })),
    legendaryActions:
      legendaryActions === undefined
        ? undefined
        : checkedNumber(legendaryActions, 0, MAX_USES, 'legendaryActions'),
    soak: soak && checkedRoll(state, soak, 'soak'),
  };
}

function checkedByAbility(
  state: CampaignState,
  numbers: Readonly<Record<string, number>>,
  [min, max]: readonly [number, number],
  path: string,
): Record<string, number> {
  const { name, play } = rulesetOf(state);
  return Object.fromEntries(
    Object.entries(numbers).map(([ability, value]) => {
      if (play.saveAbilities.includes(ability))
        return [ability, checkedNumber(value, min, max, `${path}.${ability}`)];
      throw new ResultError(fail('invalid-ability', `${name} has no ability “${ability}”.`, { field: path }));
    }),
  );
}

function checkedRoll(state: CampaignState, text: string, field: string): string {
  const ruleset = rulesetOf(state);
  const expression = completeExpression(ruleset, text);
  const options = optionsFor(ruleset, expression, {});
  return inField(field, defineFormula({ ruleset: ruleset.id, ...SIGNED }, { expression, options }))
    .expression;
}

/** An error's field is a path such as `actions.2.roll`. */
export function checkedActions(state: CampaignState, actions: readonly CreatureAction[]): CreatureAction[] {
  const keys = new Set<string>();
  return actions.map((action, index) => {
    const checked = attempt(() => {
      const each = checkedAction(state, action);
      if (keys.has(actionKeyOf(each)))
        throw new ResultError(fail('invalid-name', `There is already a “${each.name}”.`, { field: 'name' }));
      keys.add(actionKeyOf(each));
      return each;
    });
    return inField(`actions.${index}.${checked.ok ? '' : checked.error.field}`, checked);
  });
}

/** Makes an action canonical, and leaves out the parts that it does not have. */
export function checkedAction(state: CampaignState, action: CreatureAction): CreatureAction {
  const { section, roll, extras = [], save, uses, cost = 1 } = action;
  const partsOf = (path: 'damage' | 'saveDamage'): Partial<Record<typeof path, DamagePart[]>> =>
    action[path]?.length ? { [path]: checkedDamageParts(state, action[path], path, SIGNED) } : {};
  return {
    section,
    name: inField('name', checkName(action.name)),
    text: checkedText(action.text, MAX_NOTES_LENGTH, 'text'),
    ...(roll && { roll: checkedRoll(state, roll, 'roll') }),
    ...partsOf('damage'),
    ...(extras.length > 0 && {
      extras: extras.map(({ name, expression, type, replaces }, index) => ({
        name: inField(`extras.${index}.name`, checkName(name)),
        expression: checkedAddition(state, expression, `extras.${index}.expression`),
        type: checkedType(type, `extras.${index}.type`),
        ...(replaces && { replaces }),
      })),
    }),
    ...(save && { save: checkedSave(state, save), ...(roll && partsOf('saveDamage')) }),
    ...(uses && {
      uses:
        uses.per === 'recharge'
          ? { count: 1, per: uses.per, from: checkedNumber(uses.from ?? 6, 2, 6, 'uses') }
          : { count: checkedNumber(uses.count, 1, MAX_USES, 'uses'), per: uses.per },
    }),
    ...(section === 'legendary' && checkedNumber(cost, 1, MAX_USES, 'cost') > 1 && { cost }),
  };
}
