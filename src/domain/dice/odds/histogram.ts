import { chanceOf, type Chances } from './chances.js';

export interface Bar {
  readonly from: number;
  readonly to: number;
  readonly chance: number;
}

const MOST_BARS = 48;
const THIN_TAIL = 0.001;

/**
 * Groups results into bars of equal width for a chart, leaving out tails too thin to see. A bar starts
 * at `edge`, so that none is partly a success and partly a failure.
 */
export function histogram(chances: Chances, edge = 1): Bar[] {
  const { values, weights } = chances;
  const fits = (values.at(-1) ?? 0) - (values[0] ?? 0) < MOST_BARS;
  const tail = fits ? 0 : THIN_TAIL;
  const low = values[firstBeyond(weights, tail)] ?? 0;
  const high = values.at(-1 - firstBeyond(weights.toReversed(), tail)) ?? 0;
  const width = roundWidth((high - low + 1) / MOST_BARS);
  const start = edge + Math.floor((low - edge) / width) * width;
  return Array.from({ length: Math.floor((high - start) / width) + 1 }, (_, index) => {
    const [from, to] = [start + index * width, start + (index + 1) * width - 1];
    return { from, to, chance: chanceOf(chances, (value) => value >= from && value <= to) };
  });
}

function firstBeyond(weights: readonly number[], tail: number): number {
  let sum = 0;
  return weights.findIndex((weight) => (sum += weight) > tail);
}

/** Rounds up to the next of 1, 2, 5, 10, 20, 50 and so on. */
function roundWidth(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return power * ([1, 2, 5].find((step) => power * step >= least) ?? 10);
}
