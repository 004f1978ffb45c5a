import type { Collection } from './collection.js';
import type { Database } from './database.js';
import { openingSearches } from './first-reads.js';
import type { Identified, Search } from './row-store.js';

export const UPDATES_PER_CLEANING = 100;

/**
 * When a row's indexed value changes, Chromium keeps its old index entry, and every read of that range has to
 * skip it. Nearly every change is unfolded or pending at first, so without this the searches for such rows would
 * get slower with each change that the campaign ever had.
 */
export function removeStaleIndexEntriesOf(db: Database, campaign: string): void {
  const unsynced = (['pending', 'received'] as const).map(
    (status) => ({ where: { campaign, status }, orderBy: ['feed'] }) as const,
  );
  cleanAfterUpdates(db.changes, [openingSearches(campaign).unfolded, ...unsynced]);
  cleanAfterUpdates(db.rolls, unsynced);
}

function cleanAfterUpdates<Row extends Identified>(
  collection: Collection<Row>,
  searches: readonly Search<Row>[],
): void {
  // The first update is due at once, since the app may be closed each time before it reaches the count.
  let updatesLeft = 1;
  collection.watch((rows, { inserted, byAnotherTab }) => {
    if (!byAnotherTab) updatesLeft -= rows.length - inserted.size;
    if (updatesLeft > 0) return;
    updatesLeft = UPDATES_PER_CLEANING;
    // A failure costs only speed, and the next cleaning makes up for it.
    collection.store.cleanIndexes(searches).catch(() => undefined);
  });
}
