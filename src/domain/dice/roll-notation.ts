import { MAX_EXTRA_DICE, type Die, type DrawFace } from './die.js';
import { calculate, type DiceTerm, type Expression } from './notation-tree.js';
import { sumOf, writeParts, type Outcome, type Part } from './outcome.js';
import { rollDiceTerm, type RollState } from './roll-dice-term.js';

export interface NotationOutcome extends Outcome {
  /** The dice rolled for the `watch` term. */
  readonly watched?: readonly Die[];
}

export function rollNotation(root: Expression, draw: DrawFace, watch?: DiceTerm): NotationOutcome {
  const rolling: Rolling = {
    parts: [],
    dice: [],
    marks: [],
    extraDiceLeft: MAX_EXTRA_DICE,
    watched: undefined,
    draw,
    watch,
  };
  add(rolling, root, 1, rolling.parts);
  return rolling;
}

interface Rolling extends RollState {
  readonly parts: Part[];
  readonly watch?: DiceTerm;
  watched?: Die[];
}

/** Sums are flattened, so that a breakdown needs brackets only around what is multiplied or divided. */
function add(rolling: Rolling, node: Expression, sign: number, parts: Part[]): Part[] {
  if (node.kind === 'dice') {
    const first = rolling.dice.length;
    rollDiceTerm(rolling, node, sign, parts);
    if (node === rolling.watch) rolling.watched = rolling.dice.slice(first);
  } else if (node.kind === 'number') {
    if (node.value !== 0) parts.push({ value: sign * node.value });
  } else if (node.kind === 'brackets' || node.kind === 'negation') {
    add(rolling, node.inner, node.kind === 'negation' ? -sign : sign, parts);
  } else if (node.kind === '+' || node.kind === '-') {
    add(rolling, node.left, sign, parts);
    add(rolling, node.right, node.kind === '-' ? -sign : sign, parts);
  } else {
    const [left, right] = [add(rolling, node.left, 1, []), add(rolling, node.right, 1, [])];
    const value = calculate(node.kind, sumOf(left), sumOf(right));
    const working = `${operand(left)} ${node.kind === '*' ? '×' : '÷'} ${operand(right)}`;
    parts.push(sign === 1 ? { value, working } : { value: 0 - value, working: `-[${working}]` });
  }
  return parts;
}

/** Groups with square brackets, since round brackets in a breakdown hold notes that do not count. */
function operand(parts: Part[]): string {
  const text = writeParts(parts);
  return /^\d+$/.test(text) ? text : `[${text}]`;
}
