import type { CollectionName } from './database.js';
import type { Identified, Search } from './row-store.js';
import type { ChangeRow, RollRow, ViewRow } from './rows.js';

export const RECENT_ROLLS = 30;

/** A read by ids, or a search. */
export type Read = readonly [CollectionName, readonly string[] | Search<Identified>];

/** The key under which the worker hands a first read's rows to the page. */
export function keyOfRead(read: Read): string {
  return JSON.stringify(read);
}

/** The searches that open a campaign. */
export function openingSearches(campaign: string): {
  views: Search<ViewRow>;
  unfolded: Search<ChangeRow>;
  recentRolls: Search<RollRow>;
  newestPublicRoll: Search<RollRow>;
} {
  return {
    views: { where: { campaign } },
    unfolded: { where: { campaign, folded: 'no' } },
    recentRolls: { where: { campaign }, orderBy: ['age'], limit: RECENT_ROLLS },
    newestPublicRoll: { where: { campaign, feed: 'rolls/all' }, orderBy: ['age'], limit: 1 },
  };
}

/** All that the page reads before it can show a campaign. The worker reads it while the page is still booting. */
export function firstReadsOf(campaign: string): Read[] {
  const { views, unfolded, recentRolls, newestPublicRoll } = openingSearches(campaign);
  return [
    ['views', views],
    ['seats', [campaign]],
    ['device', [`fold/${campaign}`]],
    ['changes', unfolded],
    ['rolls', recentRolls],
    ['rolls', newestPublicRoll],
  ] as Read[];
}
