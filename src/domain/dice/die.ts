import type * as z from 'zod/mini';
import type { dieSchema } from './die-schema.js';

/** A number of sides, or `F` for a Fudge die, whose faces are -1, 0 and 1. */
export type Sides = number | 'F';

export type Die = z.infer<typeof dieSchema>;

/** Gives the face of the next die. The role tells someone with real dice which one is meant. */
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
  /** Whether it would have gone on but for a limit on extra dice. */
  readonly stopped: boolean;
}

/** Rolls one extra die, and another for as long as the last one calls for it. */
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

/** A chain's dice, to be appended to `dice`, with the first of them tied to the die that set it off. */
export function chainedTo(cause: Die, dice: readonly Die[], chain: readonly Die[]): Die[] {
  if (chain.length === 0) return [];
  const follows = dice.length - dice.lastIndexOf(cause);
  return chain.map((die, index) => (index === 0 && follows > 1 ? { ...die, follows } : die));
}

/** The dice as they belong together: each with those that it brought, however much later they were rolled. */
export function chainsOf(dice: readonly Die[]): Die[][] {
  const chainAt: Die[][] = [];
  dice.forEach((die, index) => {
    const chain = (die.added && chainAt[index - (die.follows ?? 1)]) || [];
    chain.push(die);
    chainAt[index] = chain;
  });
  return [...new Set(chainAt)];
}

/** A sentence on a die's part in a roll, for dice that their ruleset gives no special role. */
export function describePlainDie(die: Die): string {
  if (die.removed) return die.phase === 'rerolled' ? 'Rolled again, so it does not count.' : 'Dropped.';
  const counts = `${die.contribution ?? die.face}`;
  return die.added ? `Extra die, counts ${counts}.` : `Counts ${counts}.`;
}
