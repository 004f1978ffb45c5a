import type * as z from 'zod/mini';
import type { dieSchema } from './die-schema.js';

/** A number of sides, or `F` for a Fudge die, whose faces are -1, 0 and 1. */
export type Sides = number | 'F';

export type Die = z.infer<typeof dieSchema>;

/** Returns the next die's face. `role`, such as "Wild die", tells a player which physical die to roll. */
export type DrawFace = (sides: Sides, role?: string) => number;

/** A chain of exploding, open-ended or rerolled dice stops after this many extra dice. */
export const MAX_CHAIN = 100;

/** All the chains of one roll together stop after this many extra dice. */
export const MAX_EXTRA_DICE = 20_000;

export function lowestFace(sides: Sides): number {
  return sides === 'F' ? -1 : 1;
}

export function highestFace(sides: Sides): number {
  return sides === 'F' ? 1 : sides;
}

export function hasFace(sides: Sides, face: number): boolean {
  return Number.isInteger(face) && face >= lowestFace(sides) && face <= highestFace(sides);
}

export interface Chain {
  readonly faces: number[];
  /** Whether a limit on extra dice cut the chain short. */
  readonly stopped: boolean;
}

/** Rolls extra dice until `goesOn` is false for the latest face, or `limit` is reached. */
export function rollChain(
  draw: DrawFace,
  sides: Sides,
  role: string,
  goesOn: (face: number) => boolean,
  limit = MAX_CHAIN,
): Chain {
  const faces: number[] = [];
  while (faces.length < limit) {
    const face = draw(sides, role);
    faces.push(face);
    if (!goesOn(face)) return { faces, stopped: false };
  }
  return { faces, stopped: true };
}

/** Prepares `chain` to be appended to `dice`, by pointing its first die's `follows` at `cause`. */
export function chainedTo(cause: Die, dice: readonly Die[], chain: readonly Die[]): Die[] {
  if (chain.length === 0) return [];
  const follows = dice.length - dice.lastIndexOf(cause);
  return chain.map((die, index) => (index === 0 && follows > 1 ? { ...die, follows } : die));
}

/** Groups each die with the extra dice that it triggered, even if those were rolled much later. */
export function chainsOf(dice: readonly Die[]): Die[][] {
  const chainAt: Die[][] = [];
  dice.forEach((die, index) => {
    const chain = (die.added && chainAt[index - (die.follows ?? 1)]) || [];
    chain.push(die);
    chainAt[index] = chain;
  });
  return [...new Set(chainAt)];
}

/** A sentence on how a die counted, for dice that have no special role in their ruleset. */
export function describePlainDie(die: Die): string {
  if (die.removed) return die.phase === 'rerolled' ? 'Rolled again, so it does not count.' : 'Dropped.';
  if (die.phase === 'modifier') return `From a modifier, counts ${die.contribution}.`;
  const counts = `${die.contribution ?? die.face}`;
  return die.added ? `Extra die, counts ${counts}.` : `Counts ${counts}.`;
}
