import { ResultError, attempt, fail, ok, type Failure, type Result } from '../result.js';
import { highestFace, lowestFace, MAX_CHAIN } from './die.js';
import {
  calculate,
  clampFace,
  matches,
  reduceDiceTerms,
  type Comparison,
  type DiceTerm,
  type Expression,
  type Operator,
} from './notation-tree.js';
import { printNotation } from './print-notation.js';

export const MAX_LENGTH = 200;
export const MAX_BRACKETS = 20;
const MAX_DICE_IN_TERM = 999;
const MAX_DICE = 5000;
const MAX_SIDES = 10_000;

const FINE = ok(undefined);

const invalid = (message: string): Failure => fail('invalid-expression', message);
const tooLarge = (message: string): Failure => fail('expression-too-large', message);

/** Validates a dice term. The messages have no full stop, since the parser appends the position. */
export function checkDiceTerm(term: DiceTerm): Result<void> {
  const { count, sides, floor, cap, explode, reroll } = term;
  if (count === 0) return invalid('There are no dice to roll');
  if (sides === 0) return invalid('A die needs at least one side');
  if (count > MAX_DICE_IN_TERM) return tooLarge(`More than ${MAX_DICE_IN_TERM} dice`);
  if (highestFace(sides) > MAX_SIDES) return tooLarge(`More than ${MAX_SIDES} sides`);
  if (floor !== undefined && cap !== undefined && floor > cap) return invalid('The floor is above the cap');
  if (term.failure && !term.success) return invalid('Failures count only against successes');
  const exploding = explode && facesCovered(term, [explode.on]);
  if (exploding === 'all') return fail('endless-roll', 'Every face would explode');
  // Probably a typo, such as 2d6x10 meant as "times ten".
  if (exploding === 'none') return invalid('No face would explode');
  const rerolling = reroll && facesCovered(term, reroll.on);
  if (rerolling === 'all' && !reroll?.once) return fail('endless-roll', 'Every face would be rolled again');
  if (rerolling === 'none' && !explode?.compound) return invalid('No face would be rolled again');
  return term.selections ? checkSelections(term) : FINE;
}

/** How many faces match. A comparison's result changes only at its bound, so only nearby faces are tested. */
function facesCovered(term: DiceTerm, comparisons: readonly Comparison[]): 'none' | 'some' | 'all' {
  const coversLowest = covers(term, comparisons, lowestFace(term.sides));
  // Most explosions and rerolls match only one end of the die, which settles it without the loop.
  if (covers(term, comparisons, highestFace(term.sides)) !== coversLowest) return 'some';
  for (const { bound } of comparisons)
    for (let face = bound - 1; face <= bound + 1; face++)
      if (covers(term, comparisons, face) !== coversLowest) return 'some';
  return coversLowest ? 'all' : 'none';
}

/** Whether the face of the die that is nearest to `face` matches. */
function covers(term: DiceTerm, comparisons: readonly Comparison[], face: number): boolean {
  const value = clampFace(term, Math.max(lowestFace(term.sides), Math.min(face, highestFace(term.sides))));
  for (const each of comparisons) if (matches(each, value)) return true;
  return false;
}

function checkSelections({ count, selections = [], explode }: DiceTerm): Result<void> {
  let left = count;
  for (const selection of selections) {
    const remaining = selection.verb === 'keep' ? selection.count : left - selection.count;
    if (remaining <= 0) return invalid('No die would be left');
    if (remaining > left * (explode ? MAX_CHAIN + 1 : 1))
      return invalid('There are not that many dice to keep');
    left = remaining;
  }
  return FINE;
}

export function checkExpression(root: Expression, text = printNotation(root)): Result<unknown> {
  if (reduceDiceTerms(root, plusDice, 0) > MAX_DICE)
    return tooLarge(`A roll can have at most ${MAX_DICE} dice.`);
  if (text.length > MAX_LENGTH) {
    return tooLarge(`Written out in full, the expression has more than ${MAX_LENGTH} characters.`);
  }
  return isSmallSum(root) ? FINE : attempt(() => boundsOf(root));
}

function plusDice(sum: number, { count }: DiceTerm): number {
  return sum + count;
}

/** Whether it only adds dice and small numbers. Such a total cannot grow too large, and needs no bounds. */
function isSmallSum(node: Expression): boolean {
  if (node.kind === 'dice') return node.floor === undefined;
  if (node.kind === 'number') return node.value <= MAX_SIDES;
  return (node.kind === '+' || node.kind === '-') && isSmallSum(node.left) && isSmallSum(node.right);
}

/** Lower and upper bounds on a result. They may be wider than the true range. */
interface Bounds {
  readonly low: number;
  readonly high: number;
}

function boundsOf(node: Expression): Bounds {
  if (node.kind === 'number') return { low: node.value, high: node.value };
  if (node.kind === 'dice') return boundsOfDice(node);
  if (node.kind === 'brackets') return boundsOf(node.inner);
  if (node.kind === 'negation') {
    const { low, high } = boundsOf(node.inner);
    return { low: -high, high: -low };
  }
  const left = boundsOf(node.left);
  const right = boundsOf(node.right);
  if (node.kind === '/' && right.low <= 0 && right.high >= 0)
    throw new ResultError(fail('division-by-zero', 'The expression could divide by zero.'));
  return combined(node.kind, left, right);
}

function boundsOfDice(term: DiceTerm): Bounds {
  const dice = {
    low: term.selections ? 1 : term.count,
    high: term.explode ? term.count * (MAX_CHAIN + 1) : term.count,
  };
  const each = term.success
    ? { low: term.failure ? -1 : 0, high: 1 }
    : { low: clampFace(term, lowestFace(term.sides)), high: clampFace(term, highestFace(term.sides)) };
  return combined('*', each, dice);
}

function combined(operator: Operator, left: Bounds, right: Bounds): Bounds {
  const a = calculate(operator, left.low, right.low);
  const b = calculate(operator, left.low, right.high);
  const c = calculate(operator, left.high, right.low);
  const d = calculate(operator, left.high, right.high);
  const bounds = { low: Math.min(a, b, c, d), high: Math.max(a, b, c, d) };
  // The limit is half of the safe integer range, so that a one-off bonus still fits.
  if (Math.max(-bounds.low, bounds.high) > Number.MAX_SAFE_INTEGER / 2)
    throw new ResultError(tooLarge('The result could be too large to count exactly.'));
  return bounds;
}
