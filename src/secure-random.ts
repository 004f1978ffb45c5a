import { unbiased, type RandomSource } from './domain/dice/random.js';

// Asking for many words at once costs hardly more than asking for one.
const words = new Uint32Array(4096);
let used = words.length;

function nextWord(): number {
  if (used === words.length) {
    crypto.getRandomValues(words);
    used = 0;
  }
  return words[used++] as number;
}

/** Unbiased faces from the platform's cryptographic generator, which plain http pages have too. */
export const secureRandom: RandomSource = unbiased(nextWord);
