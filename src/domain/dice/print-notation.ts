import { highestFace } from './die.js';
import type { Comparison, DiceTerm, Expression } from './notation-tree.js';

const SELECTIONS = { keep: { highest: 'kh', lowest: 'kl' }, drop: { highest: 'dh', lowest: 'dl' } };

/** The canonical spelling: lower case, explicit counts, no spaces, rules in the order they apply. */
export function printNotation(node: Expression): string {
  if (node.kind === 'negation') return `-${printNotation(node.inner)}`;
  if (node.kind !== 'dice' && node.kind !== 'number' && node.kind !== 'brackets') {
    const right = printNotation(node.right);
    const operator = node.kind === '+' && node.right.kind === 'negation' ? '' : node.kind;
    return `${printNotation(node.left)}${operator}${right}`;
  }
  const label = node.label ? `[${node.label}]` : '';
  if (node.kind === 'number') return `${node.value}${label}`;
  return (node.kind === 'dice' ? printDice(node) : `(${printNotation(node.inner)})`) + label;
}

function printDice(term: DiceTerm): string {
  const { floor, cap, explode, reroll, selections, success, failure } = term;
  let text = term.count + 'd' + (term.sides === 'F' ? 'f' : term.sides);
  if (floor !== undefined) text += `min${floor}`;
  if (cap !== undefined) text += `max${cap}`;
  if (explode) {
    const usual = explode.on.relation === '=' && explode.on.bound === highestFace(term.sides);
    text += (explode.compound ? '!!' : '!') + (usual ? '' : printComparison(explode.on));
  }
  if (reroll) text += reroll.on.map((on) => (reroll.once ? 'ro' : 'r') + printComparison(on)).join('');
  if (selections) for (const { verb, end, count } of selections) text += SELECTIONS[verb][end] + count;
  if (success) text += `cs${printComparison(success)}`;
  if (failure) text += `f${printComparison(failure)}`;
  return term.criticalFrom === undefined ? text : `${text}cs>=${term.criticalFrom}`;
}

function printComparison({ relation, bound }: Comparison): string {
  return relation === '=' && bound >= 0 ? `${bound}` : `${relation}${bound}`;
}
