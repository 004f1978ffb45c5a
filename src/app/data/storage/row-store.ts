export interface Identified {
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

export interface Write<Row> {
  /** The row as it was read. The write fails as a conflict if the stored row has changed since. */
  readonly previous?: Row;
  readonly row: Row;
  readonly isDeletion?: boolean;
}

/** What one write did. */
export interface Written<Row> {
  readonly rows: Row[];
  /** The ids of those rows that are new. */
  readonly inserted: readonly string[];
  readonly deleted: readonly string[];
  readonly byAnotherTab: boolean;
}

/** The few operations on one collection that reach RxDB. They take plain data, so they can cross to a worker. */
export interface RowStore<Row extends Identified> {
  get(ids: readonly string[]): Promise<Row[]>;
  find(search: Search<Row>): Promise<Row[]>;
  /** Writes atomically, tells the listeners, and then returns the ids of the rows that had a conflict. */
  write(writes: readonly Write<Row>[]): Promise<string[]>;
  /** Erases the tombstones of deleted rows. This scans the whole collection. */
  purge(): Promise<void>;
  /** Lets the browser delete the stale index entries that these searches skip before their first row. */
  cleanIndexes(searches: readonly Search<Row>[]): Promise<void>;
  /** Reports the writes of every tab. Returns a function that unsubscribes. */
  listen(heard: (written: Written<Row>) => void): () => void;
}
