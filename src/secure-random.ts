import { unbiased, type RandomSource } from './domain/dice/random.js';

// Random words are buffered, since one `getRandomValues` call costs about the same for many as for one.
const words = new Uint32Array(4096);
let used = words.length;

function nextWord(): number {
  if (used === words.length) {
    crypto.getRandomValues(words);
    used = 0;
  }
  return words[used++] as number;
}

/** Unbiased die faces from `crypto.getRandomValues`, which is also available on plain http pages. */
export const secureRandom: RandomSource = unbiased(nextWord);
