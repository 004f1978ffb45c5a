import type { Dexie, PromiseExtended } from 'dexie';
import { getRxStorageDexie, type RxStorageDexie } from 'rxdb/plugins/storage-dexie';

/** RxDB's storage on IndexedDB, with connections that open again after the browser has closed them. */
export function createDexieStorage(): RxStorageDexie {
  return getRxStorageDexie({
    chromeTransactionDurability: 'strict',
    onCreate(dexie) {
      reopenOnNextUse(dexie);
      waitWhileReopening(dexie);
      retryAfterFailedOpen(dexie);
      refuseToRecreate(dexie);
      // These two track every write for Dexie's live queries, which RxDB does not use.
      for (const name of ['Observability', 'Cache']) dexie.unuse({ stack: 'dbcore', name });
    },
  });
}

/**
 * Connections close when the page enters the back/forward cache, and on iOS when it is in the background.
 * Dexie's `autoOpen` opens them again, but RxDB forces that option off. The field that holds it is private,
 * so `dexie-storage.spec.ts` fails if an update of Dexie moves it.
 */
function reopenOnNextUse(dexie: Dexie): void {
  (dexie as unknown as { _options: { autoOpen: boolean } })._options.autoOpen = true;
}

/**
 * When a connection has closed without an event, the next transaction reopens it. Dexie rejects concurrent
 * transactions with `OpenFailedError` before they begin, so retrying them cannot write twice.
 */
function waitWhileReopening(dexie: Dexie): void {
  const transaction = dexie.transaction.bind(dexie) as (...args: unknown[]) => PromiseExtended;
  dexie.transaction = (...args: unknown[]) =>
    transaction(...args).catch('OpenFailedError', () => transaction(...args));
}

/** Dexie caches a failed open and rejects every later call, until the connection is closed again. */
function retryAfterFailedOpen(dexie: Dexie): void {
  const open = dexie.open.bind(dexie);
  const forgetFailure = (): void => {
    if (dexie.hasFailed()) dexie.close({ disableAutoOpen: false });
  };
  dexie.open = () => {
    const opening = open();
    // The timer lets the operations that are waiting fail first. Otherwise they would retry without end.
    opening.catch(() => setTimeout(forgetFailure));
    return opening;
  };
}

/** If the site's data was cleared, reopening would make an empty database that does not match the screen. */
function refuseToRecreate(dexie: Dexie): void {
  let hasOpened = false;
  dexie.on('ready', () => void (hasOpened = true));
  dexie.on('populate', () => {
    if (hasOpened) throw new Error('The browser has cleared the data of this site.');
  });
}

/**
 * Deletes the IndexedDB database of a collection that never had a second version. RxDB's own `remove` would
 * open it first, and leave it behind empty.
 */
export function deleteCollection(database: string, collection: string): Promise<unknown> {
  const request = indexedDB.deleteDatabase(`rxdb-dexie-${database}--0--${collection}`);
  return new Promise((resolve, reject) => {
    // A frozen tab of the older app blocks the request, which then waits in the browser until that tab ends.
    request.onsuccess = request.onblocked = resolve;
    request.onerror = () => reject(request.error ?? new Error('An old collection could not be deleted.'));
  });
}
