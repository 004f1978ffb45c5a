import type { Die, DrawFace } from './die.js';
import { addendsOf, calculate, type DiceTerm, type Expression } from './notation-tree.js';
import { modifierParts, sumOf, writeParts, type Mark, type Outcome, type Part } from './outcome.js';
import { rollDiceTerm } from './roll-dice-term.js';

export interface NotationOutcome extends Outcome {
  readonly diceByTerm: ReadonlyMap<DiceTerm, readonly Die[]>;
}

export function rollNotation(root: Expression, draw: DrawFace): NotationOutcome {
  const diceByTerm = new Map<DiceTerm, Die[]>();
  const marks = new Set<Mark>();

  const partsOf = (sum: Expression): Part[] =>
    addendsOf(sum).flatMap(({ sign, node }) => {
      if (node.kind === 'number') return modifierParts(sign * node.value);
      if (node.kind === 'dice') {
        const outcome = rollDiceTerm(node, sign, draw);
        diceByTerm.set(node, outcome.dice);
        for (const mark of outcome.marks) marks.add(mark);
        return outcome.parts;
      }
      const [left, right] = [partsOf(node.left), partsOf(node.right)];
      const value = calculate(node.kind, sumOf(left), sumOf(right));
      const working = `${operand(left)} ${node.kind === '*' ? '×' : '÷'} ${operand(right)}`;
      return sign === 1 ? [{ value, working }] : [{ value: 0 - value, working: `-[${working}]` }];
    });

  const parts = partsOf(root);
  return { parts, dice: [...diceByTerm.values()].flat(), marks: [...marks], diceByTerm };
}

/** Square brackets group, since round ones hold the numbers that do not count. */
function operand(parts: Part[]): string {
  const text = writeParts(parts);
  return /^\d+$/.test(text) ? text : `[${text}]`;
}
