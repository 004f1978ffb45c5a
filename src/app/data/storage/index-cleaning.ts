import type { Collection } from './collection.js';
import type { Database } from './database.js';
import { openingSearches } from './first-reads.js';
import type { Search } from './row-store.js';
import { searchByStatus, type SyncedRow } from './rows.js';

export const UPDATES_PER_CLEANING = 100;

/**
 * When a row's indexed value changes, Chromium keeps the stale index entry, and every read of that range has to
 * skip it. Nearly every change is unfolded or pending at first, so without this the searches for such rows would
 * get slower with each change that the campaign ever had.
 */
export function keepIndexesClean(db: Database, campaign: string): void {
  const unsynced = [searchByStatus(campaign, 'pending'), searchByStatus(campaign, 'received')];
  cleanAfterUpdates(db.changes, campaign, [openingSearches(campaign).unfolded, ...unsynced]);
  cleanAfterUpdates(db.rolls, campaign, unsynced);
}

function cleanAfterUpdates<Row extends SyncedRow>(
  collection: Collection<Row>,
  campaign: string,
  searches: readonly Search<Row>[],
): void {
  // A cleaning also follows the first update, since the app may always be closed before it reaches the count.
  let updatesLeft = 1;
  collection.watch((rows, { inserted, byAnotherTab }) => {
    if (byAnotherTab) return;
    updatesLeft -= rows.filter((row) => row.campaign === campaign && !inserted.has(row.id)).length;
    if (updatesLeft > 0) return;
    updatesLeft = UPDATES_PER_CLEANING;
    // A failure costs only speed, and the next cleaning makes up for it.
    collection.cleanIndexes(searches).catch(() => undefined);
  });
}
