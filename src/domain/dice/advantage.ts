import { addendsOf, mapDiceTerms, type DiceTerm, type Expression } from './notation-tree.js';

/** The "check die": the first added d20 term that keeps exactly one die, as in a check, save or attack. */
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

export interface Edge {
  readonly advantage: boolean;
  readonly disadvantage: boolean;
}

/**
 * Gives the check die advantage or disadvantage. Neither stacks with what the expression already has, and the
 * two cancel each other. Returns `undefined` if there is no check die.
 */
export function withAdvantage(root: Expression, { advantage, disadvantage }: Edge): Expression | undefined {
  const check = checkDieOf(root);
  if (!check) return undefined;
  const { selections: [selection] = [], ...single } = check;
  const keepsHighest = (selection?.verb === 'keep') === (selection?.end === 'highest');
  const had = !selection || check.count === 1 ? 0 : keepsHighest ? 1 : -1;
  const edge = Number(advantage || had === 1) - Number(disadvantage || had === -1);
  if (edge === had) return root;
  const keep = { verb: 'keep', end: edge === 1 ? 'highest' : 'lowest', count: 1 } as const;
  const replacement = edge === 0 ? { ...single, count: 1 } : { ...single, count: 2, selections: [keep] };
  return mapDiceTerms(root, (term) => (term === check ? replacement : term));
}
