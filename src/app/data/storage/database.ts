import { Collection } from './collection.js';
import type { Identified, RowStore } from './row-store.js';
import type { ChangeRow, CursorRow, DeviceRow, RollRow, Seat, ViewRow } from './rows.js';

export interface Database {
  readonly device: Collection<DeviceRow>;
  readonly seats: Collection<Seat>;
  readonly cursors: Collection<CursorRow>;
  readonly changes: Collection<ChangeRow>;
  readonly rolls: Collection<RollRow>;
  readonly views: Collection<ViewRow>;
  close(): Promise<void>;
}

export const COLLECTIONS = ['device', 'seats', 'cursors', 'changes', 'rolls', 'views'] as const;
export type CollectionName = (typeof COLLECTIONS)[number];

export interface DatabaseEvents {
  /** Called when another tab begins to migrate the data past what this version can read. */
  outdated(): void;
  /** Called with the progress, from 0 to 1, if stored data needs upgrading. */
  upgrading(share: number): void;
}

export function databaseOf(
  storeOf: (name: CollectionName) => RowStore<Identified>,
  close: () => Promise<void>,
): Database {
  const collections = COLLECTIONS.map((name) => [name, new Collection(storeOf(name))]);
  return { ...Object.fromEntries(collections), close } as Database;
}
