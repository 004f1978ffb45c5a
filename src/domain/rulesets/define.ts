import { refuseAmbiguousSelections } from '../dice/ambiguous-selections.js';
import { parseNotation, refuseLongText } from '../dice/parse-notation.js';
import { andThen, fail, ok, type Failure, type Result } from '../result.js';
import { plainRoller } from './plain-notation.js';
import { findRuleset, rulesets } from './registry.js';
import { RollerCache } from './roller-cache.js';
import { MAX_MODIFIER, type RollDefinition, type Roller, type RollRecipe, type Ruleset } from './ruleset.js';
import { splitRepeats, takeTarget, withPlainDice } from './tray-text.js';

export interface SkillInput {
  readonly ruleset: string;
  readonly expression: string;
  /** Rolemaster, open-ended rolls only: 0 to 95. */
  readonly fumbleRange?: number;
  /** D6: 0 to the size of the pool. The default is 1. */
  readonly wildDice?: number;
  /** D6. The default is true. */
  readonly allowFumble?: boolean;
  /** The house rule that lets D6 and 5e skills have negative modifiers. */
  readonly allowNegativeModifiers?: boolean;
}

const optionFields = rulesets.flatMap((ruleset) => ruleset.options);

/** The one validator of a skill's roll, for forms, the server and programs alike. */
export function defineSkill(input: SkillInput): Result<RollDefinition> {
  return andThen(
    readSkill(input),
    (definition) => refuseUnclear(input.expression, definition) ?? ok(definition),
  );
}

/** Like `defineSkill`, but accepts the ambiguous spellings that a saved skill may have. */
export function readSkill(input: SkillInput): Result<RollDefinition> {
  return andThen(findRuleset(input.ruleset), (ruleset) => {
    const given = Object.entries(input).filter(([, value]) => value !== undefined && value !== null);
    const options = Object.fromEntries(
      given.filter(([key]) => optionFields.some((field) => field.key === key)),
    );
    const read = refuseText(input.expression) ?? ruleset.read(input.expression, options);
    if (!read.ok) return { ok: false, error: { field: 'expression', ...read.error } };
    const { definition } = read.value;
    const allowNegative = ruleset.negativeModifiers || input.allowNegativeModifiers === true;
    return (
      refuseStrayOption(ruleset, definition, options) ??
      refuseModifier(definition.modifier, allowNegative ? -MAX_MODIFIER : 0, ruleset) ??
      ok(RollerCache.definitionOf(read.value))
    );
  });
}

/** Parses free-form dice notation, as typed into the dice tray. */
export function parseDice(text: string, ruleset?: string): Result<RollDefinition> {
  const refusal = refuseText(text);
  if (refusal) return refusal;
  // Most text is dice alone, for which the searches for a count and a target can be skipped.
  if (!/[\s#]/.test(text)) return parseWithoutTarget(text, ruleset);
  const { rest, target } = takeTarget(text);
  const read = refuseRepeats(text) ?? parseWithoutTarget(rest, ruleset);
  return read.ok && target !== undefined ? ok({ ...read.value, adjustments: { target } }) : read;
}

function parseWithoutTarget(text: string, ruleset: string | undefined): Result<RollDefinition> {
  const read = ruleset === undefined ? readPlain(text) : readTray(ruleset, text);
  if (!read.ok) return read;
  const { root } = read.value;
  return (root && refuseAmbiguousSelections(root)) ?? ok(RollerCache.definitionOf(read.value));
}

function readTray(rulesetId: string, text: string): Result<Roller> {
  const found = findRuleset(rulesetId);
  if (!found.ok) return found;
  const ruleset = found.value;
  const whole = withPlainDice(text, ruleset.plainRoll);
  const read = ruleset.readTray(whole);
  if (read.ok || read.error.position === undefined) return read;
  const position = Math.max(0, read.error.position - (whole.length - text.length));
  return { ok: false, error: { ...read.error, position } };
}

/** Returns a definition's cached roller, or parses the definition again, as after loading it from JSON. */
export function rollerFor(recipe: RollRecipe): Result<Roller> {
  const ready = RollerCache.rollerOf(recipe);
  if (ready) return ok(ready);
  const { ruleset, expression, options } = recipe;
  if (ruleset === undefined) return readPlain(expression);
  return andThen(findRuleset(ruleset), (found) => found.read(expression, options));
}

/** Reads the dice tray's text, which may ask for several rolls of the same dice. */
export function parseTray(text: string, ruleset?: string): Result<TrayRoll> {
  return andThen(refuseText(text) ?? splitRepeats(text), ({ times, dice }) =>
    andThen(parseDice(dice, ruleset), (definition) => ok({ times, definition })),
  );
}

export interface TrayRoll {
  readonly times: number;
  readonly definition: RollDefinition;
}

function refuseRepeats(text: string): Failure | undefined {
  const split = splitRepeats(text);
  if (split.ok && split.value.dice === text) return undefined;
  return fail('invalid-expression', 'That is several rolls. Leave out the count at the start.', {
    position: 0,
  });
}

function refuseUnclear(text: string, definition: RollDefinition): Failure | undefined {
  const root = RollerCache.rollerOf(definition)?.root;
  const refusal = refuseRepeats(text) ?? (root && refuseAmbiguousSelections(root));
  return refusal && { ok: false, error: { field: 'expression', ...refusal.error } };
}

function readPlain(text: string): Result<Roller> {
  const read = parseNotation(text);
  return read.ok ? ok(plainRoller(read.value)) : read;
}

function refuseText(text: unknown): Failure | undefined {
  if (typeof text === 'string' && text.trim() !== '') return refuseLongText(text);
  return fail('invalid-expression', 'Enter the dice to roll.', { position: 0 });
}

function refuseStrayOption(ruleset: Ruleset, definition: RollDefinition, given: object): Failure | undefined {
  const stray = optionFields.find(({ key }) => key in given && !(key in definition.options));
  if (!stray) return undefined;
  const where = ruleset.options.includes(stray) ? definition.expression : ruleset.name;
  return fail('option-not-allowed', `“${stray.label}” does not apply to ${where}.`, { field: stray.key });
}

function refuseModifier(modifier: number, lowest: number, ruleset: Ruleset): Failure | undefined {
  const place = { field: 'expression' };
  if (Math.abs(modifier) > MAX_MODIFIER) {
    return fail('invalid-expression', `A modifier is from -${MAX_MODIFIER} to ${MAX_MODIFIER}.`, place);
  }
  if (modifier >= lowest) return undefined;
  const message = `A ${ruleset.name} skill cannot have a negative modifier unless the GM allows them.`;
  return fail('negative-modifier', message, place);
}
