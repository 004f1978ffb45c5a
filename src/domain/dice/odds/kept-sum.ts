import type { Budget } from './budget.js';
import { binomial, certain, each, fromFlat, NEGLIGIBLE, type Chances } from './chances.js';

/** `count` independent dice with the same distribution. */
export interface Handful {
  readonly count: number;
  readonly die: Chances;
}

/** With the dice ranked highest first from 0, the ranks from `from` up to but not including `to`. */
export type Ranks = readonly [from: number, to: number];

/** The distributions of partial sums, keyed by how many dice of each handful have been ranked so far. */
type Table = Map<number, Float64Array>;

/**
 * The distribution of the summed scores of the dice at `ranks`. Uses dynamic programming over the faces in
 * order, on how many unranked dice show each face, to avoid enumerating the combinations of dice.
 */
export function keptSum(
  [first, second]: readonly [Handful, Handful],
  ranks: Ranks,
  score: (face: number) => number,
  budget: Budget,
): Chances {
  const dice = first.count + second.count;
  const kept = ranks[1] - ranks[0];
  if (kept <= 0) return certain(0);
  budget.spend(1000 + 150 * (first.die.values.length + second.die.values.length));
  // Dice past the last kept rank need no ranking, so start from the nearer end.
  const downwards = ranks[1] <= dice - ranks[0];
  const [from, to] = downwards ? ranks : [dice - ranks[1], dice - ranks[0]];
  const faces = [...new Set([...first.die.values, ...second.die.values])].sort((a, b) =>
    downwards ? b - a : a - b,
  );
  const lowest = faces.reduce((least, face) => Math.min(least, score(face)), Infinity);
  const span = faces.reduce((most, face) => Math.max(most, score(face) - lowest), 0);
  const keptAmong = (ranked: number): number => Math.max(0, Math.min(ranked, to) - from);
  const sumsFor = (ranked: number): Float64Array => {
    budget.spend(100 + keptAmong(ranked) * span);
    return new Float64Array(keptAmong(ranked) * span + 1);
  };

  const done = sumsFor(to);
  const [firstShares, secondShares] = [sharesOf(first.die, faces), sharesOf(second.die, faces)];
  let table: Table = new Map([[0, Float64Array.of(1)]]);
  faces.forEach((face, place) => {
    const next: Table = new Map();
    const step = score(face) - lowest;
    for (const [key, sums] of table) {
      const [i, j] = [Math.floor(key / to), key % to];
      const room = to - i - j - 1;
      const ofFirst = binomial(first.count - i, firstShares[place] as number, room);
      const ofSecond = binomial(second.count - j, secondShares[place] as number, room);
      budget.spend(200 + 30 * (ofFirst.length + ofSecond.length) + ofFirst.length * ofSecond.length);
      const move = (target: Float64Array, ranked: number, chance: number): void => {
        budget.spend(20 + sums.length);
        addShifted(target, sums, (keptAmong(ranked) - keptAmong(i + j)) * step, chance);
      };
      let filling = 1;
      ofFirst.forEach((firstChance, c) => {
        for (let d = 0; d < ofSecond.length && c + d <= room; d++) {
          const chance = firstChance * (ofSecond[d] as number);
          if (chance <= NEGLIGIBLE) continue;
          filling -= chance;
          const target = next.get(key + c * to + d) ?? sumsFor(i + j + c + d);
          next.set(key + c * to + d, target);
          move(target, i + j + c + d, chance);
        }
      });
      // A smaller remainder is only floating-point error.
      if (filling > 1e-14) move(done, to, filling);
    }
    table = next;
  });
  return fromFlat(done, kept * lowest);
}

/** For each face, the probability that a die shows that face, given that it shows no earlier one. */
function sharesOf(die: Chances, faces: readonly number[]): number[] {
  const weightOf = new Map<number, number>();
  each(die, (face, weight) => weightOf.set(face, weight));
  let rest = 0;
  const lastFirst = faces.toReversed().map((face) => {
    const weight = weightOf.get(face) ?? 0;
    rest += weight;
    return weight === 0 ? 0 : weight / rest;
  });
  return lastFirst.reverse();
}

function addShifted(target: Float64Array, source: Float64Array, shift: number, factor: number): void {
  for (let index = 0; index < source.length; index++) {
    (target[index + shift] as number) += factor * (source[index] as number);
  }
}
