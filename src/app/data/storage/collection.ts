import type { BulkWriteRow, MangoQuery, RxChangeEventBulk, RxCollection, RxDocumentData } from 'rxdb';

interface Identified {
  readonly id: string;
}

export interface Search<Row> {
  /** Values for the first fields of an index, in that index's order. */
  readonly where: Partial<Row>;
  /** The index's next fields, by which the result is ordered. */
  readonly orderBy?: readonly (keyof Row & string)[];
  /** Only rows whose first `orderBy` field is greater than `after`, and less than `before`. */
  readonly after?: string;
  readonly before?: string;
  /** Filters on fields outside the index. Rows that do not match are still read, and then skipped. */
  readonly having?: Partial<Row>;
  readonly limit?: number;
}

export interface WriteDetails {
  readonly byAnotherTab: boolean;
  readonly inserted: ReadonlySet<string>;
}

/**
 * An RxDB collection as plain rows. It uses RxDB's storage instance directly, because cached query results
 * lag behind other tabs' writes, and because the instance can write many rows conditionally and atomically.
 */
export class Collection<Row extends Identified> {
  /** Identifies this tab in each write's context, since RxDB gives other tabs' events this tab's token. */
  private readonly tab: string;

  constructor(
    private readonly collection: RxCollection<Row>,
    private readonly lease?: AbortSignal,
  ) {
    this.tab = collection.database.token;
  }

  /** Returns a handle on the same collection whose writes fail and watchers stop once `lease` aborts. */
  until(lease: AbortSignal): Collection<Row> {
    return new Collection(this.collection, lease);
  }

  get(ids: readonly string[]): Promise<Row[]> {
    return this.collection.storageInstance.findDocumentsById([...ids], false);
  }

  async one(id: string): Promise<Row | undefined> {
    return (await this.get([id]))[0];
  }

  async find({ where, orderBy = [], after, before, having, limit }: Search<Row>): Promise<Row[]> {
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
    const prepared = this.collection.find(query as unknown as MangoQuery<Row>).getPreparedQuery();
    return (await this.collection.storageInstance.query(prepared)).documents;
  }

  put(row: Row): Promise<void> {
    return this.update([row.id], () => row);
  }

  /**
   * Replaces each row with the result of `next`, unless that is `undefined`. After a write conflict with
   * another tab, `next` is called again. With `likelyNew`, the first attempt skips reading the rows.
   */
  async update(
    ids: readonly string[],
    next: (row: Row | undefined, id: string) => Row | undefined | Promise<Row>,
    { likelyNew = false } = {},
  ): Promise<void> {
    for (let open = [...new Set(ids)]; open.length > 0; likelyNew = false) {
      const stored = likelyNew ? [] : await this.collection.storageInstance.findDocumentsById(open, false);
      const byId = new Map(stored.map((row) => [row.id, row]));
      const proposed = await Promise.all(
        open.map(async (id) => ({ previous: byId.get(id), row: await next(byId.get(id), id) })),
      );
      const writes = proposed.flatMap(({ previous, row }) =>
        row ? [{ previous, document: documentOf(row) }] : [],
      );
      open = await this.write(writes);
    }
  }

  /** Leaves a tombstone for each row until `purge`, so that other tabs learn of the deletion. */
  async delete(ids: readonly string[]): Promise<void> {
    let open = [...new Set(ids)];
    while (open.length > 0) {
      const stored = await this.collection.storageInstance.findDocumentsById(open, false);
      open = await this.write(
        stored.map((previous) => ({ previous, document: { ...documentOf<Row>(previous), _deleted: true } })),
      );
    }
  }

  /** Erases the tombstones. This scans the whole collection. */
  async purge(): Promise<void> {
    await this.collection.storageInstance.cleanup(0);
  }

  /** Reports the rows that any tab stores. Returns a function that unsubscribes. */
  watch(written: (rows: Row[], details: WriteDetails) => void): () => void {
    return this.listen(({ events: all, context }) => {
      const events = all.filter(({ operation }) => operation !== 'DELETE');
      if (events.length === 0) return;
      const rows = events.map(({ documentData }) => documentData as Row);
      const inserted = events
        .filter(({ operation }) => operation === 'INSERT')
        .map(({ documentId }) => documentId);
      written(rows, { byAnotherTab: context !== this.tab, inserted: new Set(inserted) });
    });
  }

  /** Reports the id of each row that any tab deletes. Returns a function that unsubscribes. */
  watchDeletions(deleted: (id: string) => void): () => void {
    return this.listen(({ events }) => {
      for (const { operation, documentId } of events) if (operation === 'DELETE') deleted(documentId);
    });
  }

  private listen(heard: (bulk: RxChangeEventBulk<Row>) => void): () => void {
    const subscription = this.collection.eventBulks$.subscribe(heard);
    const stop = (): void => subscription.unsubscribe();
    this.lease?.addEventListener('abort', stop);
    return stop;
  }

  /** Returns the ids of the rows that had a write conflict. */
  private async write(writes: BulkWriteRow<Row>[]): Promise<string[]> {
    if (writes.length === 0) return [];
    this.lease?.throwIfAborted();
    const { error: errors } = await this.collection.storageInstance.bulkWrite(writes, this.tab);
    const fault = errors.find(({ status }) => status !== 409);
    if (fault) throw new Error(`The database refused a write with status ${fault.status}.`);
    return errors.map(({ documentId }) => documentId);
  }
}

/** RxDB fills in the revision and the time of writing. */
function documentOf<Row>(row: Row): RxDocumentData<Row> {
  return { ...row, _deleted: false, _attachments: {}, _rev: '', _meta: { lwt: 1 } };
}
