import * as z from 'zod/mini';
import type { Size } from '../../changes/change-type.js';
import { text } from '../../changes/fields.js';
import type { Result } from '../../result.js';
import { defineSkill, readSkill } from '../../rulesets/define.js';
import { optionFieldsOf, rollTypeOf } from '../../rulesets/form.js';
import type { RollDefinition, Ruleset } from '../../rulesets/ruleset.js';
import type { Campaign } from '../roster/campaign-kind.js';

export const MAX_OPTIONS = 16;

export const settings = z.record(text(40), z.union([z.int(), z.boolean()]));

/** An expression and its options are valid only together, so they are edited as one value. */
export const formula = z.strictObject({ expression: text(200), options: settings });

export type Formula = z.infer<typeof formula>;

export function sizeOfOptions(options: object = {}): Size {
  return [Object.keys(options).length, MAX_OPTIONS, 'options in a roll'];
}

export function sizeOfFormula(payload: { readonly formula?: Formula }): Size[] {
  return [sizeOfOptions(payload.formula?.options)];
}

/** An expression and options as they were entered. */
export interface FormulaInput {
  readonly expression: string;
  readonly options: Readonly<Record<string, unknown>>;
}

/** Checks a formula against a campaign's ruleset and house rule. */
export function defineFormula(
  { ruleset, allowNegativeModifiers }: Pick<Campaign, 'ruleset' | 'allowNegativeModifiers'>,
  { expression, options }: FormulaInput,
): Result<RollDefinition> {
  return defineSkill({ ...options, ruleset, expression, allowNegativeModifiers });
}

/** Reads a saved formula. Turning the house rule off later does not break the skills saved under it. */
export function readFormula(
  { ruleset }: Pick<Campaign, 'ruleset'>,
  formula: FormulaInput,
): Result<RollDefinition> {
  return readSkill({
    ...formula.options,
    ruleset,
    expression: formula.expression,
    allowNegativeModifiers: true,
  });
}

/** Merges the given fields over `base`, keeping only the options of `base` that apply to the expression. */
export function mergeFormula(
  ruleset: Ruleset,
  base: FormulaInput | undefined,
  { expression = base?.expression ?? '', ...given }: { readonly expression?: string },
): FormulaInput {
  const fitting = optionFieldsOf(ruleset, rollTypeOf(ruleset, expression));
  const inherited = fitting.map(({ key }) => [key, base?.options[key]] as const);
  const own = Object.entries(given).filter(([, value]) => value !== null);
  return { expression, options: Object.fromEntries([...inherited, ...own]) };
}
