import { withPlainMinus } from '../../domain/dice/scanner.js';

/** Parses a typed integer. Anything else gives NaN, which the domain layer rejects with its own message. */
export function readWholeNumber(text: string): number {
  const plain = withPlainMinus(text)
    .replace(/^\s*([-+]?)\s*/, '$1')
    .trim();
  return /^[-+]?\d{1,9}$/.test(plain) ? Number(plain) + 0 : NaN;
}

/** Reads an amount that may be a sum, such as `7+4-2`. */
export function readSum(text: string): number {
  return withPlainMinus(text.trim())
    .split(/(?=[-+])/)
    .reduce((sum, part) => sum + readWholeNumber(part), 0);
}
