import { createBirpc } from 'birpc';
import { COLLECTIONS, type CollectionName } from './database.js';
import { firstReadsOf, keyOfRead, type Read } from './first-reads.js';
import { openDatabase } from './open-database.js';
import type { Identified, RowStore } from './row-store.js';
import type { PageCalls, WorkerCalls } from './worker-calls.js';

const calls: WorkerCalls = {
  get: async (name, ids) => (await storeOf(name)).get(ids),
  find: async (name, search) => (await storeOf(name)).find(search),
  write: async (name, writes) => (await storeOf(name)).write(writes),
  purge: async (name) => (await storeOf(name)).purge(),
  cleanIndexes: async (name, searches) => (await storeOf(name)).cleanIndexes(searches),
  close: async () => (await opening).close(),
  ping: () => undefined,
};

async function storeOf(name: CollectionName): Promise<RowStore<Identified>> {
  return (await opening)[name].store;
}

const page = createBirpc<PageCalls, WorkerCalls>(calls, {
  post: (message) => postMessage(message),
  on: (take) => addEventListener('message', ({ data }) => take(data)),
  eventNames: ['opened', 'failedToOpen', 'outdated', 'upgrading', 'written'],
  serialize: (message: { e?: Error }) => (message.e ? { ...message, e: plainError(message.e) } : message),
});

// This does not wait for a call, since the page's messages arrive only once the page is no longer busy.
const opening = openDatabase({
  outdated: () => void page.outdated(),
  upgrading: (share) => void page.upgrading(share),
});
opening.then(
  async (db) => {
    let isStale = false;
    for (const name of COLLECTIONS)
      db[name].store.listen((written) => {
        isStale = true;
        if (written.byAnotherTab) void page.written(name, written);
      });
    // The page passes the campaign in the worker's name, for the same reason.
    const [, campaign] = self.name.split(' ');
    // If a read fails, the page makes it again and reports the failure.
    const rows = await Promise.all((campaign ? firstReadsOf(campaign) : []).map(answerTo)).catch(() => []);
    void page.opened(new Map(isStale ? [] : rows));
  },
  (error: Error) => void page.failedToOpen(plainError(error)),
);

async function answerTo(read: Read): Promise<[string, Identified[]]> {
  const [name, wanted] = read;
  return [keyOfRead(read), await ('where' in wanted ? calls.find(name, wanted) : calls.get(name, wanted))];
}

/** Dexie's errors are not the browser's own, so a message would not carry them as errors. */
function plainError({ name, message }: Error): Error {
  return { name, message };
}
