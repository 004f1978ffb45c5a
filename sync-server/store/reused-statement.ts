/** Longer ones list a batch's rows, and are seldom the same twice. */
const LONGEST_REUSED = 400;

export function isReused(statement: string): boolean {
  return statement.length <= LONGEST_REUSED;
}
