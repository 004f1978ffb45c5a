import { hasFace, highestFace, lowestFace, type Sides } from '../../dice/die.js';
import type { LoggedRoll } from './logged-roll.js';

export interface FaceBar {
  readonly from: number;
  readonly to: number;
  readonly count: number;
  readonly expected: number;
}

export interface DieRecord {
  readonly sides: Sides;
  readonly count: number;
  readonly mean: number;
  readonly fairMean: number;
  /** The half-width of the 95% interval around `fairMean` for the mean of `count` fair dice. */
  readonly margin: number;
  readonly verdict: 'too-few' | 'ordinary' | 'low' | 'high' | 'very-low' | 'very-high';
  readonly bars: readonly FaceBar[];
}

/** With fewer dice than this, the normal approximation is too poor for a verdict. */
export const FEWEST_TO_JUDGE = 20;
const MOST_BARS = 20;

/** Counts the faces that each member's device has rolled. */
export class FaceCounts {
  private readonly members = new Map<string, Map<Sides, Map<number, number>>>();

  /** Dropped dice and struck rolls count, since omitting bad rolls would bias the statistics. */
  add({ author, record }: LoggedRoll): void {
    if (record.source === 'entered') return;
    for (const { sides, face } of record.dice) {
      if (sides === 1 || !hasFace(sides, face)) continue;
      const faces = mapAt(mapAt(this.members, author), sides);
      faces.set(face, (faces.get(face) ?? 0) + 1);
    }
  }

  /** A member's statistics for each size of die, the most rolled first. */
  recordsOf(memberId: string): DieRecord[] {
    return [...(this.members.get(memberId) ?? [])]
      .map(([sides, faces]) => recordOf(sides, [...faces]))
      .sort((a, b) => b.count - a.count);
  }
}

function mapAt<Key, InnerKey, Value>(maps: Map<Key, Map<InnerKey, Value>>, key: Key): Map<InnerKey, Value> {
  const map = maps.get(key) ?? new Map<InnerKey, Value>();
  maps.set(key, map);
  return map;
}

function recordOf(sides: Sides, faces: readonly (readonly [face: number, times: number])[]): DieRecord {
  const [low, high] = [lowestFace(sides), highestFace(sides)];
  const size = high - low + 1;
  const countIn = (from: number, to: number): number =>
    faces.reduce((sum, [face, times]) => sum + (face >= from && face <= to ? times : 0), 0);
  const count = countIn(low, high);
  const mean = faces.reduce((sum, [face, times]) => sum + face * times, 0) / count;
  const fairMean = (low + high) / 2;
  const standardError = Math.sqrt((size ** 2 - 1) / 12 / count);

  const width = size <= MOST_BARS ? 1 : Math.ceil(size / 10);
  const bars = Array.from({ length: Math.ceil(size / width) }, (_, index) => {
    const [from, to] = [low + index * width, Math.min(high, low + (index + 1) * width - 1)];
    return { from, to, count: countIn(from, to), expected: (count * (to - from + 1)) / size };
  });
  const verdict = count < FEWEST_TO_JUDGE ? 'too-few' : verdictOn((mean - fairMean) / standardError);
  return { sides, count, mean, fairMean, margin: 1.96 * standardError, verdict, bars };
}

/** Classifies a z-score. The thresholds are for two-sided p-values of 0.05 and 0.001. */
function verdictOn(deviations: number): DieRecord['verdict'] {
  if (Math.abs(deviations) <= 1.96) return 'ordinary';
  const side = deviations < 0 ? 'low' : 'high';
  return Math.abs(deviations) <= 3.29 ? side : `very-${side}`;
}
