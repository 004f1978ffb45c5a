import type { Failure } from '../result.js';
import {
  diceTermsOf,
  mapDiceTerms,
  reduceDiceTerms,
  type DiceTerm,
  type Expression,
} from './notation-tree.js';
import { printNotation } from './print-notation.js';
import { ambiguous } from './scanner.js';

/**
 * Some rollers apply each keep or drop to what the one before has left, and others apply each to all the dice.
 * Refuses a term for which the two ways differ, such as `3d6kh2dl1`.
 */
export function refuseAmbiguousSelections(root: Expression): Failure | undefined {
  if (reduceDiceTerms(root, mostSelections, 0) < 2) return undefined;
  for (const term of diceTermsOf(root)) {
    if ((term.selections?.length ?? 0) < 2) continue;
    const readings = [asDrops(term, 'each on all'), asDrops(term, 'in turn')].map((selections) =>
      printNotation(mapDiceTerms(root, (each) => (each === term ? { ...term, selections } : each))),
    );
    if (readings[0] !== readings[1])
      return ambiguous('Rollers disagree on how many dice that drops.', readings);
  }
  return undefined;
}

function mostSelections(most: number, { selections }: DiceTerm): number {
  return Math.max(most, selections?.length ?? 0);
}

function asDrops(
  { count, selections = [] }: DiceTerm,
  way: 'in turn' | 'each on all',
): DiceTerm['selections'] {
  const gone = { lowest: 0, highest: 0 };
  for (const { verb, end, count: named } of selections) {
    const from = verb === 'drop' ? end : end === 'highest' ? 'lowest' : 'highest';
    const left = way === 'in turn' ? count - gone.lowest - gone.highest : count;
    const more = verb === 'drop' ? named : left - named;
    gone[from] = way === 'in turn' ? gone[from] + more : Math.max(gone[from], more);
  }
  return (['lowest', 'highest'] as const).flatMap((end) =>
    gone[end] > 0 ? { verb: 'drop' as const, end, count: gone[end] } : [],
  );
}
