import { highestFace, lowestFace } from './die.js';
import {
  clampFace,
  reduceDiceTerms,
  type Comparison,
  type DiceTerm,
  type Expression,
} from './notation-tree.js';

/** The expression with its rules spelled out, since dice tools disagree on whether `<2` includes 2. */
export function explainNotation(root: Expression, text: string): string {
  const readings = reduceDiceTerms(root, withRules, '');
  return readings ? `${text} (${readings})` : text;
}

function and(readings: string, reading: string): string {
  return readings ? `${readings}; ${reading}` : reading;
}

function withRules(readings: string, term: DiceTerm): string {
  const { floor, cap, explode, reroll, selections, success, failure } = term;
  let text = readings;
  if (floor !== undefined) text = and(text, `each at least ${floor}`);
  if (cap !== undefined) text = and(text, `each at most ${cap}`);
  if (explode)
    text = and(text, `${explode.compound ? 'compound' : 'explode'} on ${coveredFaces(term, explode.on)}`);
  if (reroll)
    text = and(
      text,
      `reroll ${reroll.on.map((on) => coveredFaces(term, on)).join(', ')}${reroll.once ? ' once' : ''}`,
    );
  if (selections)
    for (const { verb, end, count } of selections)
      text = and(text, `${verb} the ${end}${count === 1 ? '' : ` ${count}`}`);
  if (success) text = and(text, `success on ${coveredFaces(term, success)}`);
  if (failure) text = and(text, `failure on ${coveredFaces(term, failure)}`);
  if (term.criticalFrom !== undefined)
    text = and(text, `critical on ${coveredFaces(term, { relation: '>=', bound: term.criticalFrom })}`);
  return text;
}

function coveredFaces(term: DiceTerm, comparison: Comparison): string {
  const { relation, bound } = comparison;
  const from = relation === '<' || relation === '<=' ? -Infinity : relation === '>' ? bound + 1 : bound;
  const to = relation === '>' || relation === '>=' ? Infinity : relation === '<' ? bound - 1 : bound;
  // A compounded die has no highest value.
  const open = term.explode?.compound && comparison !== term.explode.on;
  const low = Math.max(from, clampFace(term, lowestFace(term.sides)));
  const high = Math.min(to, open ? Infinity : clampFace(term, highestFace(term.sides)));
  if (low > high) return 'no face';
  if (high === Infinity) return `${low} or more`;
  return low === high ? `${low}` : `${low} to ${high}`;
}
