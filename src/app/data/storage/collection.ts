import type { Identified, RowStore, Search, Write, Written } from './row-store.js';

export interface WriteDetails {
  readonly byAnotherTab: boolean;
  readonly inserted: ReadonlySet<string>;
}

/** One collection of rows, with updates that are safe when several tabs write at once. */
export class Collection<Row extends Identified> {
  constructor(
    readonly store: RowStore<Row>,
    private readonly lease?: AbortSignal,
  ) {}

  /** Returns a handle on the same collection whose writes fail and watchers stop once `lease` aborts. */
  until(lease: AbortSignal): Collection<Row> {
    return new Collection(this.store, lease);
  }

  get(ids: readonly string[]): Promise<Row[]> {
    return this.store.get(ids);
  }

  async one(id: string): Promise<Row | undefined> {
    return (await this.get([id]))[0];
  }

  find(search: Search<Row>): Promise<Row[]> {
    return this.store.find(search);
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
      const stored = likelyNew ? [] : await this.get(open);
      const byId = new Map(stored.map((row) => [row.id, row]));
      const proposed = await Promise.all(
        open.map(async (id) => ({ previous: byId.get(id), row: await next(byId.get(id), id) })),
      );
      open = await this.write(proposed.flatMap(({ previous, row }) => (row ? [{ previous, row }] : [])));
    }
  }

  /** Leaves a tombstone for each row until `purge`, so that other tabs learn of the deletion. */
  async delete(ids: readonly string[]): Promise<void> {
    for (let open = [...new Set(ids)]; open.length > 0;)
      open = await this.write(
        (await this.get(open)).map((row) => ({ previous: row, row, isDeletion: true })),
      );
  }

  /** Erases the tombstones. This scans the whole collection. */
  purge(): Promise<void> {
    return this.store.purge();
  }

  cleanIndexes(searches: readonly Search<Row>[]): Promise<void> {
    return this.store.cleanIndexes(searches);
  }

  /** Reports the rows that any tab stores. Returns a function that unsubscribes. */
  watch(written: (rows: Row[], details: WriteDetails) => void): () => void {
    return this.listen(({ rows, inserted, byAnotherTab }) => {
      if (rows.length > 0) written(rows, { byAnotherTab, inserted: new Set(inserted) });
    });
  }

  /** Reports the id of each row that any tab deletes. Returns a function that unsubscribes. */
  watchDeletions(deleted: (id: string) => void): () => void {
    return this.listen((written) => written.deleted.forEach((id) => deleted(id)));
  }

  private listen(heard: (written: Written<Row>) => void): () => void {
    const stop = this.store.listen(heard);
    this.lease?.addEventListener('abort', stop);
    return stop;
  }

  private async write(writes: readonly Write<Row>[]): Promise<string[]> {
    if (writes.length === 0) return [];
    this.lease?.throwIfAborted();
    return this.store.write(writes);
  }
}
