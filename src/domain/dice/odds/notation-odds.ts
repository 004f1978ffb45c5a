import { calculate, type Expression, type Operator } from '../notation-tree.js';
import { certain, type Calculator } from './chances.js';
import type { Distribution } from './distribution.js';
import { termOdds } from './term-odds.js';

export function notationOdds(node: Expression, calculator: Calculator): Distribution {
  if (node.kind === 'dice') return termOdds(node, calculator);
  if (node.kind === 'number') return { ...certain(node.value), min: node.value, max: node.value };
  if (node.kind === 'brackets') return notationOdds(node.inner, calculator);
  if (node.kind === 'negation') {
    return notationOdds({ kind: '-', left: { kind: 'number', value: 0 }, right: node.inner }, calculator);
  }
  const [left, right] = [notationOdds(node.left, calculator), notationOdds(node.right, calculator)];
  const corners = [left.min, left.max]
    .flatMap((a) => [right.min, right.max].map((b) => limitOf(node.kind, a, b)))
    // Ignore NaN, as from ∞ - ∞: such a corner lies between the other corners.
    .filter((corner) => !Number.isNaN(corner));
  const chances = calculator.combine(left, right, (a, b) => calculate(node.kind, a, b));
  return { ...chances, min: Math.min(...corners), max: Math.max(...corners) };
}

/** Like `calculate`, but takes the limit when an operand is infinite. */
function limitOf(operator: Operator, a: number, b: number): number {
  if (operator === '*' && (a === 0 || b === 0)) return 0;
  if (operator === '/' && Number.isFinite(a) && !Number.isFinite(b)) return a * Math.sign(b) < 0 ? -1 : 0;
  return calculate(operator, a, b);
}
