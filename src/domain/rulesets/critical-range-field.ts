import { checkDieOf } from '../dice/advantage.js';
import { USUAL_CRITICAL, withCriticalFrom } from '../dice/critical-range.js';
import type { Expression } from '../dice/notation-tree.js';
import { printNotation } from '../dice/print-notation.js';
import { rollerFor } from './define.js';
import type { RollRecipe } from './ruleset.js';

function rootOf(definition: RollRecipe): Expression | undefined {
  const roller = rollerFor(definition);
  return roller.ok ? roller.value.root : undefined;
}

/** The lowest face that is a critical hit, or `undefined` if the roll has no check die. */
export function criticalRangeOf(definition: RollRecipe): number | undefined {
  const root = rootOf(definition);
  const check = root && checkDieOf(root);
  return check && (check.criticalFrom ?? USUAL_CRITICAL);
}

/** The roll's expression with critical hits from `face`. */
export function withCriticalRange(definition: RollRecipe, face: number): string {
  const root = rootOf(definition);
  return root ? printNotation(withCriticalFrom(root, face)) : definition.expression;
}
