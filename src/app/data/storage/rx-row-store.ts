import type { MangoQuery, PreparedQuery, RxCollection, RxDocumentData } from 'rxdb';
import { getKeyRangeByQueryPlan, type RxStorageInstanceDexie } from 'rxdb/plugins/storage-dexie';
import type { Identified, RowStore, Search, Write, Written } from './row-store.js';

/**
 * An RxDB collection as plain rows. It uses RxDB's storage instance directly, because cached query results
 * lag behind other tabs' writes, and because the instance can write many rows conditionally and atomically.
 */
export class RxRowStore<Row extends Identified> implements RowStore<Row> {
  constructor(private readonly collection: RxCollection<Row>) {}

  /** Identifies this tab in each write's context, since RxDB gives other tabs' events this tab's token. */
  private get tab(): string {
    return this.collection.database.token;
  }

  get(ids: readonly string[]): Promise<Row[]> {
    return this.collection.storageInstance.findDocumentsById([...ids], false);
  }

  async find(search: Search<Row>): Promise<Row[]> {
    return (await this.collection.storageInstance.query(this.prepare(search))).documents;
  }

  /**
   * Looks for the first key in each search's range. Chromium deletes the stale index entries that it passes on
   * the way, but only in a transaction that may write, which RxDB does not offer for a query.
   */
  async cleanIndexes(searches: readonly Search<Row>[]): Promise<void> {
    const storage = this.collection.storageInstance as unknown as RxStorageInstanceDexie<Row>;
    const { dexieDb, dexieTable, booleanIndexes } = await storage.internals;
    const plans = searches.map((search) => this.prepare(search).queryPlan);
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

  private prepare({ where, orderBy = [], after, before, having, limit }: Search<Row>): PreparedQuery<Row> {
    const [first = 'id'] = orderBy;
    const range = {
      ...(after !== undefined && { $gt: after }),
      ...(before !== undefined && { $lt: before }),
    };
    const query = {
      selector: { ...where, ...having, ...(Object.keys(range).length > 0 && { [first]: range }) },
      index: [...Object.keys(where), ...orderBy, 'id'],
      sort: [...orderBy, 'id'].map((field) => ({ [field]: 'asc' })),
      limit,
    };
    return this.collection.find(query as unknown as MangoQuery<Row>).getPreparedQuery();
  }

  async write(writes: readonly Write<Row>[]): Promise<string[]> {
    const rows = writes.map(({ previous, row, isDeletion = false }) => ({
      previous: previous as RxDocumentData<Row> | undefined,
      // RxDB fills in the revision and the time of writing.
      document: { ...row, _deleted: isDeletion, _attachments: {}, _rev: '', _meta: { lwt: 1 } },
    }));
    const { error: errors } = await this.collection.storageInstance.bulkWrite(rows, this.tab);
    const fault = errors.find(({ status }) => status !== 409);
    if (fault) throw new Error(`The database refused a write with status ${fault.status}.`);
    return errors.map(({ documentId }) => documentId);
  }

  async purge(): Promise<void> {
    await this.collection.storageInstance.cleanup(0);
  }

  listen(heard: (written: Written<Row>) => void): () => void {
    const subscription = this.collection.eventBulks$.subscribe(({ events, context }) => {
      const idsOf = (wanted: string): string[] =>
        events.flatMap(({ operation, documentId }) => (operation === wanted ? documentId : []));
      heard({
        rows: events.flatMap(({ operation, documentData }) =>
          operation === 'DELETE' ? [] : [documentData as Row],
        ),
        inserted: idsOf('INSERT'),
        deleted: idsOf('DELETE'),
        byAnotherTab: context !== this.tab,
      });
    });
    return () => subscription.unsubscribe();
  }
}
