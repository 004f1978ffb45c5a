import { fail, ResultError } from '../result.js';
import { checkDieOf } from './advantage.js';
import { addendsOf, diceTermsOf, mapDiceTerms, type Expression } from './notation-tree.js';

export const USUAL_CRITICAL = 20;

/**
 * Reads `cs>19` on a lone d20 with something added as Roll20 does: a critical hit from 19, with the total left
 * alone. Counting would give 0 or 1 plus the bonus, which nobody means.
 */
export function readCriticalRange(root: Expression, text: string): Expression {
  const [counting, ...others] = diceTermsOf(root).filter(({ success }) => success);
  if (!counting?.success || counting.failure || others.length > 0 || addendsOf(root).length < 2) return root;
  const { relation, bound } = counting.success;
  const plain = { ...counting, success: undefined };
  const uncounted = mapDiceTerms(root, (term) => (term === counting ? plain : term));
  const isRange =
    relation[0] === '>'
      ? bound >= 2 && bound <= USUAL_CRITICAL
      : relation === '=' && bound === USUAL_CRITICAL;
  if (!isRange || checkDieOf(uncounted) !== plain) return root;
  if (/cs[>=\d]/i.test(text.replace(/\[[^\]]*\]/g, ''))) return withCriticalFrom(uncounted, bound);
  // Without the `cs` this is a count, but it would be saved with one and then read as a range.
  const message = 'For a target write 1d20+5 vs 15, and for a critical range 1d20cs>=19+5.';
  throw new ResultError(fail('invalid-expression', message, { position: Math.max(0, text.search(/[>=]/)) }));
}

export function withCriticalFrom(root: Expression, face: number): Expression {
  const check = checkDieOf(root);
  const criticalFrom = face === USUAL_CRITICAL ? undefined : face;
  const changed = mapDiceTerms(root, (term) => (term === check ? { ...term, criticalFrom } : term));
  // With nothing added, the range would be read back as a count of successes.
  const needsBonus = criticalFrom !== undefined && addendsOf(changed).length < 2;
  return needsBonus ? { kind: '+', left: changed, right: { kind: 'number', value: 0 } } : changed;
}
