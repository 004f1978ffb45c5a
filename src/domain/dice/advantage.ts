import { addendsOf, mapDiceTerms, type DiceTerm, type Expression } from './notation-tree.js';

/** The added d20 term of which exactly one die counts: the die of a check, save or attack. */
export function checkDieOf(root: Expression): DiceTerm | undefined {
  for (const { sign, node } of addendsOf(root)) {
    if (sign === 1 && node.kind === 'dice' && node.sides === 20 && keepsOneDie(node)) return node;
  }
  return undefined;
}

function keepsOneDie({ count, selections = [], explode, success }: DiceTerm): boolean {
  const kept = selections.reduce(
    (left, rule) => (rule.verb === 'keep' ? rule.count : left - rule.count),
    count,
  );
  return kept === 1 && !explode && !success;
}

/**
 * Gives the check die advantage (1) or disadvantage (-1), or leaves it (0). Neither stacks with what the
 * expression already has, and opposites cancel. Nothing comes back when there is no check die.
 */
export function withAdvantage(root: Expression, edge: number): Expression | undefined {
  const check = checkDieOf(root);
  if (!check) return undefined;
  const { selections: [selection] = [], ...single } = check;
  const keepsHighest = (selection?.verb === 'keep') === (selection?.end === 'highest');
  const had = !selection || check.count === 1 ? 0 : keepsHighest ? 1 : -1;
  if (edge === 0 || edge === had) return root;
  const keep = { verb: 'keep', end: edge === 1 ? 'highest' : 'lowest', count: 1 } as const;
  const replacement = had === 0 ? { ...single, count: 2, selections: [keep] } : { ...single, count: 1 };
  return mapDiceTerms(root, (term) => (term === check ? replacement : term));
}
