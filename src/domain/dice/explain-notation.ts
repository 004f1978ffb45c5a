import { highestFace, lowestFace } from './die.js';
import { clampFace, diceTermsOf, type Comparison, type DiceTerm, type Expression } from './notation-tree.js';
import { printNotation } from './print-notation.js';

/** The expression and how its rules were understood, since rollers disagree on whether `<2` includes 2. */
export function explainNotation(root: Expression): string {
  const readings = diceTermsOf(root).flatMap(explainRules);
  return printNotation(root) + (readings.length > 0 ? ` (${readings.join('; ')})` : '');
}

function explainRules(term: DiceTerm): string[] {
  const { floor, cap, explode, reroll, selections = [], success, failure } = term;
  const faces = (comparison: Comparison): string => coveredFaces(term, comparison);
  return [
    floor !== undefined && `each at least ${floor}`,
    cap !== undefined && `each at most ${cap}`,
    explode && `${explode.compound ? 'compound' : 'explode'} on ${faces(explode.on)}`,
    reroll && `reroll ${reroll.on.map(faces).join(', ')}${reroll.once ? ' once' : ''}`,
    ...selections.map(({ verb, end, count }) => `${verb} the ${end}${count === 1 ? '' : ` ${count}`}`),
    success && `success on ${faces(success)}`,
    failure && `failure on ${faces(failure)}`,
  ].filter((reading) => typeof reading === 'string');
}

function coveredFaces(term: DiceTerm, comparison: Comparison): string {
  const { relation, bound } = comparison;
  const from = relation.startsWith('<') ? -Infinity : relation === '>' ? bound + 1 : bound;
  const to = relation.startsWith('>') ? Infinity : relation === '<' ? bound - 1 : bound;
  // A compounded die has no highest value.
  const open = term.explode?.compound && comparison !== term.explode.on;
  const low = Math.max(from, clampFace(term, lowestFace(term.sides)));
  const high = Math.min(to, open ? Infinity : clampFace(term, highestFace(term.sides)));
  if (low > high) return 'no face';
  if (high === Infinity) return `${low} or more`;
  return low === high ? `${low}` : `${low} to ${high}`;
}
