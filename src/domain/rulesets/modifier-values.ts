import { checkDiceTerm } from '../dice/limits.js';
import { constantOf, diceTermsOf, withDoubledDice, type Expression } from '../dice/notation-tree.js';
import { signed } from '../dice/outcome.js';
import { parseNotation } from '../dice/parse-notation.js';
import { printNotation } from '../dice/print-notation.js';
import { withPlainMinus } from '../dice/scanner.js';
import { MAX_MODIFIER, type ModifierEffect } from './ruleset.js';

/** Reads a signed whole number, which is a modifier in every ruleset. */
export function readNumberModifier(text: string): ModifierEffect | undefined {
  const [, sign, digits] = /^\s*([-+]?)\s*(\d{1,4})\s*$/.exec(withPlainMinus(text)) ?? [];
  const bonus = Number(`${sign}${digits}`) + 0;
  return Math.abs(bonus) <= MAX_MODIFIER ? { value: signed(bonus), bonus } : undefined;
}

/** Reads signed dice such as `+1d4`. They must stay within the limits even when a critical hit doubles them. */
export function readDiceModifier(text: string): ModifierEffect | undefined {
  const read = parseNotation(text.replace(/^\s*\+/, ''));
  if (!read.ok || read.value.label !== undefined || !isRollable(read.value.root)) return undefined;
  const { root: dice, text: canonical } = read.value;
  return { value: canonical.startsWith('-') ? canonical : `+${canonical}`, dice };
}

const MAX_DICE_IN_MODIFIER = 100;

function isRollable(root: Expression): boolean {
  const count = diceTermsOf(root).reduce((sum, term) => sum + term.count, 0);
  return (
    count > 0 &&
    count <= MAX_DICE_IN_MODIFIER &&
    Math.abs(constantOf(root)) <= MAX_MODIFIER &&
    !/[*/]/.test(printNotation(root)) &&
    diceTermsOf(withDoubledDice(root)).every((term) => checkDiceTerm(term).ok)
  );
}
