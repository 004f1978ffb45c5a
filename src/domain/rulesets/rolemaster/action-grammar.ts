import type { ActionFigures, ActionGrammar } from '../action-figures.js';

const NUMBER = String.raw`\d{1,3}(?![\d%']|[.,/-]\d|d\d)`;

/** An offensive bonus is marked by "OB", or stands first with a sign or before an attack's code, as in "55MBi". */
const BONUSES = [
  new RegExp(String.raw`(?<![\w+-])([-+]?${NUMBER}) ?OB\b(?!:? ?[-+]?\d)|\bOB:? ?([-+]?${NUMBER})`, 'gi'),
  new RegExp(String.raw`^\(?([-+]${NUMBER})(?! ?(?:to|on|DB|RR|bonus|hits)\b)`, 'gi'),
  new RegExp(String.raw`^(${NUMBER})(?= ?[TSMLH][A-Z][a-z]|[a-z]{2}$|$)`, 'g'),
];

/** Reads lines such as "+55" and "55 OB medium bite". The damage is in the group's own tables. */
export const actionGrammar: ActionGrammar = {
  read,
  readsTraits: false,
  trailingName: (text) => /^[-+]?\d{1,3} ?(?:OB\b)?[ ,:]{0,2}(\p{L}[\p{L}' -]{0,60})/iu.exec(text)?.[1],
};

function read(text: string): ActionFigures | undefined {
  const [only, another] = BONUSES.map((each) => [...text.matchAll(each)]).find(({ length }) => length) ?? [];
  if (!only || another || /\b(?:to|on) (?:\w{1,12} )?OB\b/i.test(text)) return undefined;
  const bonus = Number(only[1] ?? only[2]);
  return { roll: `d100!${bonus < 0 ? '' : '+'}${bonus}` };
}
