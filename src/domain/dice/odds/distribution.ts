import { chanceOf, each, type Chances } from './chances.js';

/** The ends are worked out on their own, since the chance of reaching one can be too small to keep. */
export interface Distribution extends Chances {
  readonly min: number;
  readonly max: number;
}

export interface Odds {
  /** An unbounded side is ±Infinity. */
  readonly min: number;
  readonly max: number;
  readonly mean: number;
  atLeast(total: number): number;
}

export function shifted({ values, weights, min, max }: Distribution, by: number): Distribution {
  return { values: values.map((value) => value + by), weights, min: min + by, max: max + by };
}

export function oddsOf(distribution: Distribution): Odds {
  const { min, max } = distribution;
  // Measured from the middle and divided by the weights' sum, so that their rounding is not magnified.
  const middle = distribution.values[distribution.values.length >> 1] ?? 0;
  const whole = chanceOf(distribution, () => true);
  let offset = 0;
  each(distribution, (value, weight) => (offset += (value - middle) * weight));
  const atLeast = (total: number): number => chanceOf(distribution, (value) => value >= total) / whole;
  return { min, max, mean: middle + offset / whole, atLeast };
}
