import type { ActionFigures, ActionGrammar } from '../action-figures.js';

const CODE = String.raw`(\d{1,2}D6?(?: ?[-+] ?\d{1,2})?)(?![\dD]| ?[-+] ?\w)`;

/** A code in brackets after a weapon's name is its damage in most books, so a roll must stand outside them. */
const ROLL = new RegExp(
  String.raw`^(?:[\p{L}' :-]{0,40}[\p{L}:] )?${CODE}(?! ?(?:\w{1,12} )?damage(?!:? \d))`,
  'iu',
);

const DAMAGE = new RegExp(
  String.raw`\b(?:damage|dmg)[:.]? ${CODE}|(?<![\w+-]|[-+] )${CODE} (?:\w{1,12} )?damage(?!:? \d)`,
  'gi',
);

/** Reads lines such as "4D+2, damage 5D" and "4D+2 (5D damage)". */
export const actionGrammar: ActionGrammar = { read, readsTraits: false };

function read(text: string): ActionFigures | undefined {
  const [opening = '', code] = ROLL.exec(text) ?? [];
  const roll = /\b(damage|dmg|by|at|adds?|gains?|loses?)\b/i.test(opening) ? undefined : code;
  const found = [...text.matchAll(DAMAGE)].map(([, before, after]) => before ?? after ?? '');
  const damage = found.length === 1 ? found.map((expression) => ({ expression, type: '' })) : undefined;
  return roll || damage ? { roll, damage } : undefined;
}
