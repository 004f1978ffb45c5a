/** Gives a whole number from 1 to `sides`, each as likely as the others. */
export type RandomSource = (sides: number) => number;

const WORD_VALUES = 2 ** 32;

/**
 * Turns uniform 32-bit words into faces. Uses rejection sampling, since taking every word modulo `sides`
 * would favour the low faces.
 */
export function unbiased(nextWord: () => number): RandomSource {
  return (sides) => {
    for (;;) {
      const word = nextWord();
      const face = (word >>> 0) % (sides >>> 0);
      if (word - face + sides <= WORD_VALUES) return face + 1;
    }
  };
}
