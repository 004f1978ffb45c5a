export interface StorageFacts {
  /** Whether storage is persistent, so that the browser will not evict the data. */
  readonly isLasting: boolean;
  readonly usage?: number;
  readonly quota?: number;
}

/** Plain http pages have no `navigator.storage`. */
export const canAskForStorage = 'storage' in navigator;

/** Requests persistent storage. The browser may prompt the user, so call this only once there is data. */
export async function requestPersistentStorage(): Promise<boolean> {
  return canAskForStorage && navigator.storage.persist().catch(() => false);
}

export async function storageFacts(): Promise<StorageFacts> {
  try {
    const { storage } = navigator;
    // eslint-disable-next-line tableside/supported-apis -- Safari 16 lacks it, and then no size is shown.
    return { isLasting: await storage.persisted(), ...(await storage.estimate?.()) };
  } catch {
    return { isLasting: false };
  }
}
