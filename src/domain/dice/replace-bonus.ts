import { signed } from './outcome.js';

/** One added or subtracted term. Brackets, labels and the operand of another sign do not end it. */
const TERM = /[-+]?(?:\[[^\]]*\]|[*/<>=]-?|[^-+])+/g;
const CONSTANT = /^[-+]?\d+(\[[^\]]*\])?$/;

/** The top-level terms of a canonical expression, each with its sign. */
function termsOf(expression: string): string[] {
  const terms: string[] = [];
  let depth = 0;
  for (const [piece] of expression.matchAll(TERM)) {
    terms.push((depth > 0 ? terms.pop() : '') + piece);
    const bare = piece.replace(/\[[^\]]*\]/g, '');
    depth += bare.split('(').length - bare.split(')').length;
  }
  return terms;
}

/** Puts `bonus` in the place of a canonical expression's first added number, and removes the other numbers. */
export function replaceBonus(expression: string, bonus: number): string {
  const terms = termsOf(expression);
  const first = terms.findIndex((term) => CONSTANT.test(term));
  if (first < 0) return expression + signed(bonus);
  const replaced = terms.map((term, index) =>
    index === first ? term.replace(/^[-+]?\d+/, signed(bonus)) : CONSTANT.test(term) ? '' : term,
  );
  return replaced.join('').replace(/^\+/, '');
}

/** Adds to the numbers of a canonical expression, and writes their sum once. */
export function addBonus(expression: string, more: number): string {
  if (more === 0) return expression;
  const constants = termsOf(expression).filter((term) => CONSTANT.test(term));
  return replaceBonus(
    expression,
    constants.reduce((sum, term) => sum + parseInt(term), more),
  );
}
