import { withDoubledDice } from '../dice/notation-tree.js';
import { addBonus } from '../dice/replace-bonus.js';
import { andThen, attempt, fail, ok, ResultError, unwrap, type Result } from '../result.js';
import { rollerFor } from './define.js';
import { readDiceModifier, readNumberModifier } from './modifier-values.js';
import { rulesetWithId } from './registry.js';
import type {
  ModifierEffect,
  RollDefinition,
  Roller,
  RollModifier,
  RollRecipe,
  Settings,
} from './ruleset.js';

export const MAX_ROLL_MODIFIERS = 40;
export const MAX_MODIFIER_NAME = 80;
export const MAX_MODIFIER_VALUE = 60;

export type NamedEffect = ModifierEffect & RollModifier;

export function readModifier(rulesetId: string | undefined, value: unknown): Result<ModifierEffect> {
  const ruleset = rulesetWithId(rulesetId);
  const text = typeof value === 'string' && value.length <= MAX_MODIFIER_VALUE ? value : '';
  const effect = readNumberModifier(text) ?? (ruleset ? ruleset.readModifier(text) : readDiceModifier(text));
  if (effect && effect.value.length <= MAX_MODIFIER_VALUE) return ok(effect);
  const help = ruleset?.play.modifierHelp ?? 'Write a number such as -2, or dice such as +1d4.';
  return fail(
    'invalid-modifier',
    `${text.trim() ? `“${text}” is not a modifier.` : 'A modifier needs a short value.'} ${help}`,
    { field: 'value' },
  );
}

/**
 * Adds named modifiers to a roll, after any that it has. A modifier that does not apply to these dice, such as
 * `adv` on a damage roll, is left out.
 */
export function withModifiers(
  definition: RollRecipe,
  added: readonly RollModifier[],
): Result<RollDefinition> {
  return attempt(() => {
    const roller = unwrap(rollerFor(definition));
    const wanted = [...(definition.modifiers ?? []), ...added];
    if (wanted.length > MAX_ROLL_MODIFIERS)
      throw new ResultError(
        fail('invalid-modifier', `A roll can have at most ${MAX_ROLL_MODIFIERS} modifiers.`),
      );
    const modifiers = wanted
      .map((each) => ({
        ...unwrap(readModifier(definition.ruleset, each.value)),
        name: checkedName(each.name),
      }))
      .filter(({ settings = {} }) => Object.keys(settings).every((key) => roller.adjustable.includes(key)))
      .map(({ name, value }) => ({ name, value }));
    const { modifiers: _, ...plain } = { ...roller.definition, ...definition };
    return unwrap(ifRollable(roller, modifiers.length > 0 ? { ...plain, modifiers } : plain));
  });
}

function checkedName(name: unknown): string {
  const trimmed = typeof name === 'string' ? name.trim() : '';
  if (trimmed !== '' && trimmed.length <= MAX_MODIFIER_NAME) return trimmed;
  const message = `A modifier needs a name of 1 to ${MAX_MODIFIER_NAME} characters.`;
  throw new ResultError(fail('invalid-modifier', message, { field: 'name' }));
}

/** Fails if a roll's modifiers and adjustments together leave nothing to roll. */
export function ifRollable(roller: Roller, definition: RollDefinition): Result<RollDefinition> {
  if (!definition.modifiers || !roller.expressionWith) return ok(definition);
  const read = andThen(
    attempt(() => resolveModifiers(definition)),
    ({ settings }) => roller.expressionWith?.(settings) ?? ok(''),
  );
  if (read.ok) return ok(definition);
  const causes = definition.modifiers.map(describeModifier).join(', ');
  return fail(read.error.code, `${definition.expression} with ${causes}: ${read.error.message}`);
}

export function describeModifier({ name, value }: RollModifier): string {
  return `${name} ${value}`;
}

const NO_MODIFIERS = { effects: [], settings: {} };

/** A roll's parsed modifiers, and its adjustments joined with their settings. Throws if a modifier is invalid. */
export function resolveModifiers({ ruleset, modifiers, adjustments }: RollRecipe): {
  readonly effects: readonly NamedEffect[];
  readonly settings: Settings;
} {
  if (!modifiers) return adjustments ? { effects: [], settings: adjustments } : NO_MODIFIERS;
  const settings = { ...adjustments };
  const effects = modifiers.map(({ name, value }) => {
    const effect = unwrap(readModifier(ruleset, value));
    for (const [key, each] of Object.entries(effect.settings ?? {}))
      settings[key] = typeof each === 'number' ? Number(settings[key] ?? 0) + each : each;
    const isDoubled = effect.dice && adjustments?.['critical'] === true;
    return { ...effect, name, ...(effect.dice && isDoubled && { dice: withDoubledDice(effect.dice) }) };
  });
  return { effects, settings };
}

/** What a roll comes to with its modifiers and adjustments, as short as it can be written: `1d20+3+1d4 dis`. */
export function effectiveExpression(definition: RollRecipe): Result<string> {
  return attempt(() => {
    const { effects, settings } = resolveModifiers(definition);
    const own = unwrap(unwrap(rollerFor(definition)).expressionWith?.(settings) ?? ok(definition.expression));
    const [dice = '', ...words] = own.split(/ (?![^[]*\])/);
    const bonus = effects.reduce((sum, each) => sum + (each.bonus ?? 0), Number(settings['bonus'] ?? 0));
    const added = effects.map((each) => (each.dice ? each.value : '')).join('');
    return [addBonus(dice, bonus) + added, ...words].join(' ');
  });
}
