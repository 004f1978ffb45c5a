import { hashText } from './hash.js';

/** A key that gives nothing away about what it is made from, so that it can stand in a public change. */
export function keyFrom(...parts: readonly string[]): string {
  return hashText(parts.join(' ')).slice(0, 12);
}
