import { andThen, fail, ok, type Result } from '../result.js';
import { highestFace, lowestFace, MAX_CHAIN } from './die.js';
import {
  calculate,
  clampFace,
  diceTermsOf,
  matches,
  type Comparison,
  type DiceTerm,
  type Expression,
} from './notation-tree.js';
import { printNotation } from './print-notation.js';

export const MAX_LENGTH = 200;
export const MAX_BRACKETS = 20;
const MAX_DICE_IN_TERM = 999;
const MAX_DICE = 5000;
const MAX_SIDES = 10_000;

const invalid = (message: string): Result<never> => fail('invalid-expression', message);
const tooLarge = (message: string): Result<never> => fail('expression-too-large', message);

/** Its messages have no full stop, since the parser adds the place. */
export function checkDiceTerm(term: DiceTerm): Result<void> {
  const { count, sides, floor, cap, explode, reroll } = term;
  if (count === 0) return invalid('There are no dice to roll');
  if (sides === 0) return invalid('A die needs at least one side');
  if (count > MAX_DICE_IN_TERM) return tooLarge(`More than ${MAX_DICE_IN_TERM} dice`);
  if (highestFace(sides) > MAX_SIDES) return tooLarge(`More than ${MAX_SIDES} sides`);
  if (floor !== undefined && cap !== undefined && floor > cap) return invalid('The floor is above the cap');
  if (term.failure && !term.success) return invalid('Failures count only against successes');
  const exploding = explode && shareCovered(term, [explode.on]);
  if (exploding === 1) return fail('endless-roll', 'Every face would explode');
  // Most likely a slip, as in 2d6x10 for "times ten".
  if (exploding === 0) return invalid('No face would explode');
  const rerolling = reroll && shareCovered(term, reroll.on);
  if (rerolling === 1 && !reroll?.once) return fail('endless-roll', 'Every face would be rolled again');
  if (rerolling === 0 && !explode?.compound) return invalid('No face would be rolled again');
  return checkSelections(term);
}

function shareCovered(term: DiceTerm, comparisons: readonly Comparison[]): number {
  const [low, high] = [lowestFace(term.sides), highestFace(term.sides)];
  let covered = 0;
  for (let face = low; face <= high; face++) {
    if (comparisons.some((comparison) => matches(comparison, clampFace(term, face)))) covered++;
  }
  return covered / (high - low + 1);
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
  return ok(undefined);
}

export function checkExpression(root: Expression): Result<void> {
  const dice = diceTermsOf(root).reduce((sum, term) => sum + term.count, 0);
  if (dice > MAX_DICE) return tooLarge(`A roll can have at most ${MAX_DICE} dice.`);
  if (printNotation(root).length > MAX_LENGTH) {
    return tooLarge(`Written out in full, the expression has more than ${MAX_LENGTH} characters.`);
  }
  return andThen(reachOf(root), () => ok(undefined));
}

/** Bounds that no result passes. They may be wider than the true range. */
type Reach = readonly [low: number, high: number];

function reachOf(node: Expression): Result<Reach> {
  if (node.kind === 'number') return ok([node.value, node.value]);
  if (node.kind === 'dice') return countable(reachOfDice(node));
  if ('inner' in node) {
    return andThen(reachOf(node.inner), ([low, high]) =>
      ok(node.kind === 'negation' ? [-high, -low] : [low, high]),
    );
  }
  return andThen(reachOf(node.left), (left) =>
    andThen(reachOf(node.right), (right) => {
      if (node.kind === '/' && right[0] <= 0 && right[1] >= 0) {
        return fail('division-by-zero', 'The expression could divide by zero.');
      }
      return countable(left.flatMap((a) => right.map((b) => calculate(node.kind, a, b))));
    }),
  );
}

function reachOfDice(term: DiceTerm): number[] {
  const most = term.explode ? term.count * (MAX_CHAIN + 1) : term.count;
  const fewest = term.selections ? 1 : term.count;
  const each = term.success
    ? [term.failure ? -1 : 0, 1]
    : [clampFace(term, lowestFace(term.sides)), clampFace(term, highestFace(term.sides))];
  return each.flatMap((value) => [value * fewest, value * most]);
}

function countable(corners: number[]): Result<Reach> {
  // Half of the exact range, so that a one-off bonus still fits.
  if (corners.some((corner) => Math.abs(corner) > Number.MAX_SAFE_INTEGER / 2)) {
    return tooLarge('The result could be too large to count exactly.');
  }
  return ok([Math.min(...corners), Math.max(...corners)]);
}
