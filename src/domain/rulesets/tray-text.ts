import { withPlainMinus } from '../dice/scanner.js';
import { fail, ok, type Result } from '../result.js';

export const MAX_REPEATS = 20;

const COMMAND = String.raw`\s*(?:[/!]r(?:oll)?\s*)?`;
const REPEATS = new RegExp(
  String.raw`^(\s*[/!]r{1,2}(?:oll)?\s+|\s*)(\d+)(?:\s*#\s*(?=\(*\d*[dw](?![a-z])|\d*df|[-+]\d|adv|dis\b)|\s+(?=\(*\d+[dw]))`,
  'i',
);
const WITHOUT_DICE = new RegExp(
  String.raw`^(${COMMAND})(?=(?:[-+]\s*\d+\s*)+(?:$|(?<=\s)[^-+*/\s\d])|(?:adv|dis(?:adv)?)(?:antage)?\b)`,
  'i',
);

/** A target comes last. A bare "DC 15" needs a d20, since after damage dice it names the save against them. */
const TARGET =
  /(?<=\s)(?:(?:vs\.?|versus|against)\s*(?:[da]c\s*)?|(?<=d20.*|^\s*(?:[-+]|adv|dis).*)[da]c\s*)(\d{1,5})(?=\s*(?:\s(?:adv|dis)\w*\s*)?(?:_|$))/i;

/** Splits `6 4d6k3` and `2#1d20+4` into a count and the dice. The count is blanked, to keep the positions. */
export function splitRepeats(text: string): Result<{ readonly times: number; readonly dice: string }> {
  const found = REPEATS.exec(text);
  if (!found || /^\d+\s+\(/.test(text.slice(found[1]?.length))) return ok({ times: 1, dice: text });
  const times = Number(found[2]);
  if (times >= 1 && times <= MAX_REPEATS) return ok({ times, dice: blank(text, found) });
  return fail('invalid-expression', `A roll can be repeated 1 to ${MAX_REPEATS} times.`, { position: 0 });
}

/** Blanks the first match that is outside labels and the note, so that later errors keep their positions. */
export function takeWord(
  text: string,
  word: RegExp,
): { readonly rest: string; readonly found?: RegExpExecArray } {
  const outside = text.replace(/\[[^\]]*\]|#.*/gs, (part) => '_'.repeat(part.length));
  const found = word.exec(outside);
  return found ? { rest: blank(text, found), found } : { rest: text };
}

function blank(text: string, { index, 0: { length } }: RegExpExecArray): string {
  return text.slice(0, index) + ' '.repeat(length) + text.slice(index + length);
}

export function takeTarget(text: string): { readonly rest: string; readonly target?: number } {
  const { rest, found } = takeWord(text, TARGET);
  return found ? { rest, target: Number(found[1]) } : { rest };
}

/** Puts the ruleset's plain dice before a bare `+5` or `adv`. */
export function withPlainDice(text: string, plainRoll: string): string {
  const [, command] = WITHOUT_DICE.exec(withPlainMinus(text)) ?? [];
  return command === undefined ? text : `${plainRoll.replace(/\+0$/, '')} ${text.slice(command.length)}`;
}
