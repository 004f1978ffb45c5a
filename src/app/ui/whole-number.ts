import { withPlainMinus } from '../../domain/dice/scanner.js';

/** Reads a typed integer. Anything else is NaN, which the domain then refuses in its own words. */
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
