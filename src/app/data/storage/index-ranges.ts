import type { RxQueryPlan, RxStorageInstance } from 'rxdb';
import {
  fromDexieToStorage,
  getKeyRangeByQueryPlan,
  type RxStorageInstanceDexie,
} from 'rxdb/plugins/storage-dexie';

/** A browser fails a read whose rows do not fit into one message between its processes. */
export const ROWS_PER_READ = 1000;

/**
 * Reads all rows that have a query's values in the first fields of its index, in that index's order and from one
 * snapshot. RxDB's own query moves a cursor, which takes an event for every row and is slow on a long range.
 */
export async function readRange<Row>(
  storage: RxStorageInstance<Row, unknown, unknown>,
  plan: RxQueryPlan,
): Promise<Row[]> {
  const { dexieDb, dexieTable, booleanIndexes } = await (storage as RxStorageInstanceDexie<Row>).internals;
  const range = getKeyRangeByQueryPlan(booleanIndexes, plan, IDBKeyRange) as IDBKeyRange;
  const stored: Record<string, unknown>[] = [];
  await dexieDb.transaction('r', dexieTable, async () => {
    for (;;) {
      const last = stored.at(-1);
      const from: unknown = last ? plan.index.map((field) => last[field]) : range.lower;
      const rows = (await dexieTable
        .where([...plan.index])
        .between(from, range.upper, !last, true)
        .limit(ROWS_PER_READ)
        .toArray()) as typeof stored;
      stored.push(...rows);
      if (rows.length < ROWS_PER_READ) return;
    }
  });
  return stored.map((row) => fromDexieToStorage<Row>(booleanIndexes, row));
}

/**
 * Looks for the first key in each query's range. Chromium deletes the outdated index entries that it passes on
 * the way, but only in a transaction that may write.
 */
export async function cleanRanges<Row>(
  storage: RxStorageInstance<Row, unknown, unknown>,
  plans: readonly RxQueryPlan[],
): Promise<void> {
  const { dexieDb, dexieTable, booleanIndexes } = await (storage as RxStorageInstanceDexie<Row>).internals;
  await dexieDb.transaction('rw', dexieTable, async () => {
    for (const plan of plans) {
      const range = getKeyRangeByQueryPlan(booleanIndexes, plan, IDBKeyRange) as IDBKeyRange;
      await dexieTable
        .where([...plan.index])
        .between(range.lower, range.upper)
        .limit(1)
        .primaryKeys();
    }
  });
}
