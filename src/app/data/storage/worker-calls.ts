import type { CollectionName, DatabaseEvents } from './database.js';
import type { Identified, Search, Write, Written } from './row-store.js';

/** What the page asks of the storage worker: a `RowStore`'s operations, each with its collection's name. */
export interface WorkerCalls {
  get(name: CollectionName, ids: readonly string[]): Promise<Identified[]>;
  find(name: CollectionName, search: Search<Identified>): Promise<Identified[]>;
  write(name: CollectionName, writes: readonly Write<Identified>[]): Promise<string[]>;
  purge(name: CollectionName): Promise<void>;
  cleanIndexes(name: CollectionName, searches: readonly Search<Identified>[]): Promise<void>;
  close(): Promise<void>;
  /** Answers without waiting for the database, to show that the worker is alive. */
  ping(): void;
}

/** What the worker tells the page. These share one channel with the replies, so both arrive in order. */
export interface PageCalls extends DatabaseEvents {
  /** The worker opens the database by itself, and then calls this, with its first reads by `keyOfRead`. */
  opened(firstReads: Map<string, Identified[]>): void;
  failedToOpen(error: Error): void;
  /** Another tab has written. The page knows its own writes, so their rows are not sent back to it. */
  written(name: CollectionName, written: Written<Identified>): void;
}
