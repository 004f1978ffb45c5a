import { withPlainMinus } from '../../domain/dice/scanner.js';

/** Reads a typed integer. Anything else is NaN, which the domain then refuses in its own words. */
export function readWholeNumber(text: string): number {
  const plain = withPlainMinus(text)
    .replace(/^\s*([-+]?)\s*/, '$1')
    .trim();
  return /^[-+]?\d{1,9}$/.test(plain) ? Number(plain) + 0 : NaN;
}
