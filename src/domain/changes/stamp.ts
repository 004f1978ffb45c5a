import { isReadableBy, type Audience } from './audience.js';

/** An entity's highest stamp in each audience. */
export type Stamps = Readonly<Record<string, number>>;

/** The end of the year 9999. No clock counts past it, which leaves room above for `+ 1`. */
export const CLOCK_CEILING = 253_402_300_799_999;

/** Clocks that differ by no more than this, in milliseconds, count as the same. */
export const CLOCK_TOLERANCE = 2000;

export function highestStamp(stamps: Stamps, readers: Audience): number {
  const readable = Object.entries(stamps).filter(([audience]) => isReadableBy(readers, audience));
  return Math.max(0, ...readable.map(([, stamp]) => stamp));
}

/** Later than all that its readers have seen, whatever the clock says, and blind to what they have not. */
export function nextStamp(stamps: Stamps, audience: Audience, now: number): number {
  return Math.max(Math.min(Math.floor(now), CLOCK_CEILING), highestStamp(stamps, audience) + 1);
}
