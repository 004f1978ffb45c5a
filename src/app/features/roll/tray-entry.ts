import { ERASE } from '../../ui/keypad.js';

/** The tray's text, and what the last tap was, which decides what the next one means. */
export interface TrayEntry {
  readonly text: string;
  readonly last?: 'dice' | 'bonus' | 'roll';
}

const DICE_AT_END = /(?<![\p{L}\d])(\d*)(d\d+!?|D)$/u;

/** A second tap on the same dice adds to their count, and a number just typed, unless a bonus, becomes it. */
export function pressDice({ text: before, last }: TrayEntry, dice: string): TrayEntry {
  const text = last === 'roll' ? '' : before.trimEnd();
  const [, count, die = dice] = DICE_AT_END.exec(dice) ?? [];
  const [whole = '', countBefore, dieBefore] = DICE_AT_END.exec(text) ?? [];
  if (dieBefore === die) {
    // One open-ended die is all that a roll can have.
    const sum = die.endsWith('!') ? countBefore : Number(countBefore || 1) + Number(count || 1);
    return { text: `${text.slice(0, -whole.length)}${sum ?? ''}${die}`, last: 'dice' };
  }
  const joins = /(^|[-+*/(])$/.test(text) || (!count && last !== 'bonus' && /(^|[-+*/(])\d+$/.test(text));
  return { text: `${text}${joins ? '' : '+'}${dice}`, last: 'dice' };
}

/** A digit straight after dice is a bonus, so that `d20+5` is three taps with the roll. */
export function pressKey({ text, last }: TrayEntry, key: string): TrayEntry {
  if (key === ERASE) {
    const shorter = text.slice(0, -(DICE_AT_END.exec(text)?.[0].length ?? 1));
    return { text: shorter, last: DICE_AT_END.test(shorter) ? 'dice' : undefined };
  }
  if (key === '+' || key === '-') return { text: text.replace(/[-+]$/, '') + key };
  if (last === 'roll') return { text: key };
  return { text: `${text}${last === 'dice' ? '+' : ''}${key}`, last: last && 'bonus' };
}
