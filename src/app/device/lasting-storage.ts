export interface StorageFacts {
  /** Whether the browser has promised not to clear the data by itself. */
  readonly isLasting: boolean;
  readonly usage?: number;
  readonly quota?: number;
}

/** Plain http pages can neither ask nor look. */
export const canAskForStorage = 'storage' in navigator;

/** Browsers decide by themselves or ask the person, so call it once there is something to keep. */
export async function askForLastingStorage(): Promise<boolean> {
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
