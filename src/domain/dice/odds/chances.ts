import type { Budget } from './budget.js';

/** A probability distribution: ascending values, each with its probability. Negligible ones are omitted. */
export interface Chances {
  readonly values: readonly number[];
  readonly weights: readonly number[];
}

/** Probabilities up to this are dropped, which cuts off infinite tails well within the 1e-9 accuracy. */
export const NEGLIGIBLE = 1e-19;

/** Budget costs, relative to one array step, of sorting a value into a map and of storing a value. */
const SPARSE_COST = 60;
const KEEPING_COST = 6;

export function certain(value: number): Chances {
  return { values: [value], weights: [1] };
}

export function uniform(low: number, high: number): Chances {
  const values = Array.from({ length: high - low + 1 }, (_, index) => low + index);
  return { values, weights: values.map(() => 1 / values.length) };
}

export function each({ values, weights }: Chances, visit: (value: number, weight: number) => void): void {
  for (let index = 0; index < values.length; index++)
    visit(values[index] as number, weights[index] as number);
}

export function chanceOf(chances: Chances, holds: (value: number) => boolean): number {
  let sum = 0;
  each(chances, (value, weight) => (sum += holds(value) ? weight : 0));
  return sum;
}

/** The conditional distribution given that `holds` is true. Empty if `holds` is never true. */
export function given(chances: Chances, holds: (value: number) => boolean): Chances {
  const share = chanceOf(chances, holds);
  const weights = chances.weights.filter((_, index) => holds(chances.values[index] as number));
  return { values: chances.values.filter(holds), weights: weights.map((weight) => weight / share) };
}

export function fromFlat(flat: Float64Array, offset: number): Chances {
  const values: number[] = [];
  const weights: number[] = [];
  flat.forEach((weight, index) => {
    if (weight <= NEGLIGIBLE) return;
    values.push(offset + index);
    weights.push(weight);
  });
  return { values, weights };
}

type Add = (value: number, weight: number) => void;

/** Arithmetic on probability distributions. Each operation is charged to the budget. */
export class Calculator {
  constructor(readonly budget: Budget) {}

  map(chances: Chances, change: (value: number) => number): Chances {
    const values = chances.values.map(change);
    return this.mix([[1, { values, weights: chances.weights }]]);
  }

  /** The mixture of several distributions, each with the given probability. */
  mix(cases: readonly (readonly [chance: number, Chances])[]): Chances {
    let [low, high, count] = [Infinity, -Infinity, 0];
    for (const [, chances] of cases) {
      for (const value of chances.values) {
        low = Math.min(low, value);
        high = Math.max(high, value);
      }
      count += chances.values.length;
    }
    this.budget.spend(count * KEEPING_COST);
    return this.gather(low, high, count, (add) => {
      for (const [chance, chances] of cases) each(chances, (value, weight) => add(value, chance * weight));
    });
  }

  /** Combines two independent distributions. `operate` must have its extremes at those of its operands. */
  combine(a: Chances, b: Chances, operate: (a: number, b: number) => number): Chances {
    const ends = ({ values }: Chances): number[] => [...values.slice(0, 1), ...values.slice(-1)];
    const corners = ends(a).flatMap((x) => ends(b).map((y) => operate(x, y)));
    return this.gather(
      Math.min(...corners),
      Math.max(...corners),
      a.values.length * b.values.length,
      (add) => {
        each(a, (x, weight) => {
          for (let index = 0; index < b.values.length; index++) {
            add(operate(x, b.values[index] as number), weight * (b.weights[index] as number));
          }
        });
      },
    );
  }

  sum(...parts: Chances[]): Chances {
    return parts.reduce((total, part) => this.combine(total, part, plus));
  }

  /** The sum of `count` independent results, by doubling. */
  repeat(chances: Chances, count: number): Chances {
    if (count <= 1) return count === 1 ? chances : certain(0);
    const half = this.repeat(chances, Math.floor(count / 2));
    return this.sum(half, half, ...(count % 2 === 1 ? [chances] : []));
  }

  /** The sum of a geometric number of `link` results, each with probability `goesOn`, and one `end`. */
  chain(link: Chances, end: Chances, goesOn: number): Chances {
    const lengths: [number, Chances][] = [];
    let links = certain(0);
    for (let reached = 1; reached > NEGLIGIBLE; reached *= goesOn) {
      lengths.push([reached * (1 - goesOn), links]);
      links = this.sum(links, link);
    }
    return this.sum(this.mix(lengths), end);
  }

  /** The distribution of an exploding die, which is rolled again and added while `goesOn` is true. */
  exploding(die: Chances, goesOn: (value: number) => boolean): Chances {
    return this.chain(
      given(die, goesOn),
      given(die, (value) => !goesOn(value)),
      chanceOf(die, goesOn),
    );
  }

  private gather(low: number, high: number, count: number, fill: (add: Add) => void): Chances {
    const width = high - low + 1;
    if (count > 0 && width * KEEPING_COST < count * SPARSE_COST) {
      this.budget.spend(1000 + 2 * count + width * KEEPING_COST);
      const flat = new Float64Array(width);
      fill((value, weight) => ((flat[value - low] as number) += weight));
      return fromFlat(flat, low);
    }
    this.budget.spend(1000 + count * SPARSE_COST);
    const sparse = new Map<number, number>();
    fill((value, weight) => sparse.set(value, (sparse.get(value) ?? 0) + weight));
    const kept = [...sparse].filter(([, weight]) => weight > NEGLIGIBLE).sort(([a], [b]) => a - b);
    return { values: kept.map(([value]) => value), weights: kept.map(([, weight]) => weight) };
  }
}

function plus(a: number, b: number): number {
  return a + b;
}

/** Binomial probabilities of 0 to `most` hits. Uses logarithms, since the first few may underflow. */
export function binomial(tries: number, chance: number, most = tries): number[] {
  const length = Math.min(tries, most) + 1;
  if (chance <= 0 || chance >= 1)
    return Array.from({ length }, (_, hits) => Number(hits === (chance <= 0 ? 0 : tries)));
  let log = tries * Math.log1p(-chance);
  return Array.from({ length }, (_, hits) => {
    const weight = Math.exp(log);
    log += Math.log(((tries - hits) / (hits + 1)) * (chance / (1 - chance)));
    return weight;
  });
}
