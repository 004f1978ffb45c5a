import { ERASE } from '../../ui/keypad.js';

/** The dice tray's text and the kind of the last tap, which decides what the next tap means. */
export interface TrayEntry {
  readonly text: string;
  readonly last?: 'dice' | 'bonus' | 'roll';
}

const DICE_AT_END = /(?<![\p{L}\d])(\d*)(d\d+!?|D)$/u;

/** Typed dice that are complete, so that a digit would turn them into other dice. */
const TYPED_DICE_AT_END = /([dwDW](\d+|%|[fF])([^-+*/\s]*[\d!])?|\dD|[)\]])\s*$/;

/** Tapping the same dice again raises their count. A number just typed becomes the count, unless a bonus. */
export function pressDice({ text: before, last }: TrayEntry, dice: string): TrayEntry {
  const text = last === 'roll' ? '' : before.trimEnd();
  const [, count, die = dice] = DICE_AT_END.exec(dice) ?? [];
  const [whole = '', countBefore, dieBefore] = DICE_AT_END.exec(text) ?? [];
  if (dieBefore === die) {
    // A roll can have only one open-ended die.
    const sum = die.endsWith('!') ? countBefore : Number(countBefore || 1) + Number(count || 1);
    return { text: `${text.slice(0, -whole.length)}${sum ?? ''}${die}`, last: 'dice' };
  }
  const joins = /(^|[-+*/(])$/.test(text) || (!count && last !== 'bonus' && /(^|[-+*/(])\d+$/.test(text));
  return { text: `${text}${joins ? '' : '+'}${dice}`, last: 'dice' };
}

/** A digit straight after dice starts a bonus, so that rolling `d20+5` takes three taps: d20, 5, Roll. */
export function pressKey({ text, last }: TrayEntry, key: string): TrayEntry {
  if (key === ERASE) {
    const shorter = text.slice(0, -(DICE_AT_END.exec(text)?.[0].length ?? 1));
    return { text: shorter, last: DICE_AT_END.test(shorter) ? 'dice' : undefined };
  }
  if (key === '+' || key === '-') return { text: text.replace(/[-+]$/, '') + key };
  if (last === 'roll') return { text: key };
  const startsBonus = last === 'dice' || (last === undefined && TYPED_DICE_AT_END.test(text));
  return {
    text: `${text}${startsBonus ? '+' : ''}${key}`,
    last: last || startsBonus || /\p{L}$/u.test(text) ? 'bonus' : undefined,
  };
}
