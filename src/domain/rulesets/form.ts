import { signed } from '../dice/outcome.js';
import type { Field, RollDefinition, RollType, Ruleset, Settings } from './ruleset.js';

export function initialOptions(ruleset: Ruleset): Settings {
  return Object.fromEntries(
    ruleset.options.flatMap(({ key, initial }) => (initial === undefined ? [] : [[key, initial]])),
  );
}

/** Reads an expression that is still being typed, so a sign at its end is no fault yet. */
function readLoosely(ruleset: Ruleset, expression: string): RollDefinition | undefined {
  const read = ruleset.read(expression.replace(/[-+\u2212\u2013]\s?$/, ''), initialOptions(ruleset));
  return read.ok ? read.value.definition : undefined;
}

export function rollTypeOf(ruleset: Ruleset, expression: string): string | undefined {
  return readLoosely(ruleset, expression)?.rollType;
}

export function optionFieldsOf(ruleset: Ruleset, rollType: string | undefined): Field[] {
  return ruleset.options.filter(({ rollTypes }) => !rollTypes || rollTypes.some((id) => id === rollType));
}

/** The expression with the dice of another roll type, and the modifier that it had. */
export function expressionAs(ruleset: Ruleset, type: RollType, expression: string): string {
  const modifier = readLoosely(ruleset, expression)?.modifier ?? 0;
  return type.dice + (modifier === 0 ? '' : signed(modifier));
}
