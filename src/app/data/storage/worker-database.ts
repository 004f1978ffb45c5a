import { createBirpc, type BirpcReturn } from 'birpc';
import { databaseOf, type CollectionName, type Database, type DatabaseEvents } from './database.js';
import { keyOfRead, type Read } from './first-reads.js';
import type { Identified, RowStore, Write, Written } from './row-store.js';
import type { PageCalls, WorkerCalls } from './worker-calls.js';
import { WorkerWatchdog } from './worker-watchdog.js';

type Listener = readonly [CollectionName, (written: Written<Identified>) => void];

/** Opens the database in a worker, so that RxDB loads, reads and writes while the page boots and draws. */
export async function openInWorker(events: DatabaseEvents, campaign = ''): Promise<Database> {
  const worker = new Worker(new URL('./storage.worker', import.meta.url), {
    type: 'module',
    name: `storage ${campaign}`,
  });
  return databaseIn(worker, events);
}

/** The database of a storage worker that has just been started. */
export async function databaseIn(worker: Worker, events: DatabaseEvents): Promise<Database> {
  const listeners = new Set<Listener>();
  let firstReads = new Map<string, Identified[]>();
  /** Each of the worker's first reads answers once, and none answers after a write. */
  const takeFirstRead = (read: Read): Identified[] | undefined => {
    const key = firstReads.size > 0 ? keyOfRead(read) : '';
    const rows = firstReads.get(key);
    firstReads.delete(key);
    return rows;
  };
  const announce: PageCalls['written'] = (collection, written) => {
    firstReads.clear();
    for (const [watched, heard] of [...listeners]) if (watched === collection) heard(written);
  };
  const remote = await new Promise<BirpcReturn<WorkerCalls, PageCalls>>((resolve, reject) => {
    const page: PageCalls = {
      ...events,
      opened(reads) {
        firstReads = reads;
        resolve(calls);
      },
      failedToOpen: (error) => reject(realError(error)),
      written: announce,
    };
    const calls = createBirpc<WorkerCalls, PageCalls>(page, {
      post: (message) => worker.postMessage(message),
      on: (take) => worker.addEventListener('message', ({ data }) => take(data)),
      // A write that had timed out could still be stored, after the screen had said that it was not.
      timeout: -1,
      deserialize: (message: { e?: Error }) =>
        message.e ? { ...message, e: realError(message.e) } : message,
    });
    worker.onerror = () => reject(new Error('A part of the app did not load.'));
  });

  // An `error` event does not show that the worker is dead, and a worker that is killed sends none.
  const watchdog = new WorkerWatchdog({
    ping: () => remote.ping(),
    giveUp(error) {
      // The worker must not wake up and store a write after the screen has said that it failed.
      worker.terminate();
      remote.$close(error);
    },
  });

  const storeOf = (collection: CollectionName): RowStore<Identified> => ({
    get: async (ids) => takeFirstRead([collection, ids]) ?? watchdog.watch(() => remote.get(collection, ids)),
    find: async (search) =>
      takeFirstRead([collection, search]) ?? watchdog.watch(() => remote.find(collection, search)),
    async write(writes) {
      firstReads.clear();
      const conflicts = await watchdog.watch(() => remote.write(collection, writes));
      announce(collection, outcomeOf(writes, new Set(conflicts)));
      return conflicts;
    },
    purge: () => watchdog.watch(() => remote.purge(collection)),
    cleanIndexes: (searches) => watchdog.watch(() => remote.cleanIndexes(collection, searches)),
    listen(heard) {
      const listener = [collection, heard] as const;
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  });
  return databaseOf(storeOf, () => watchdog.watch(() => remote.close()).finally(() => worker.terminate()));
}

function outcomeOf(
  writes: readonly Write<Identified>[],
  conflicts: ReadonlySet<string>,
): Written<Identified> {
  const done = writes.filter(({ row }) => !conflicts.has(row.id));
  return {
    rows: done.flatMap(({ row, isDeletion }) => (isDeletion ? [] : row)),
    inserted: done.flatMap(({ row, previous }) => (previous ? [] : row.id)),
    deleted: done.flatMap(({ row, isDeletion }) => (isDeletion ? row.id : [])),
    byAnotherTab: false,
  };
}

function realError(plain: Error): Error {
  return Object.assign(new Error(), plain);
}
