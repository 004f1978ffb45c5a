import { LRUCache } from 'lru-cache';
import { MEGABYTE } from './settings.js';

/** This much history takes a few seconds to read and fold. */
export const READ_PER_MINUTE = 32 * MEGABYTE;
const MINUTE = 60_000;

export const BUSY = {
  code: 'busy',
  message: 'The server has a lot to read for this campaign, and goes on in a moment.',
};

/**
 * Limits how much stored history the server reads for one member in a minute. A tiny change with an old stamp
 * forces a refold, so rate-limiting requests alone would let one member keep the server busy.
 */
export class ReadBudget {
  private readonly spent = new LRUCache<string, { readonly until: number; size: number }>({ max: 10_000 });

  constructor(private readonly now: () => number) {}

  isSpent(campaign: string, member: string): boolean {
    return this.entryOf(campaign, member).size >= READ_PER_MINUTE;
  }

  spend(campaign: string, member: string, size: number): void {
    this.entryOf(campaign, member).size += size;
  }

  private entryOf(campaign: string, member: string): { size: number } {
    const key = `${campaign} ${member}`;
    const known = this.spent.get(key);
    const entry = known && this.now() < known.until ? known : { until: this.now() + MINUTE, size: 0 };
    this.spent.set(key, entry);
    return entry;
  }
}
