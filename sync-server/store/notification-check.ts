import { randomUUID } from 'node:crypto';
import type { Store } from './store.js';

/**
 * Sends a notification the way that every write does, and says whether it came back within `timeout`
 * milliseconds. Behind a transaction pooler PostgreSQL accepts `LISTEN` and then delivers nothing.
 */
export async function notificationComesBack(store: Store, timeout = 3000): Promise<boolean> {
  // No campaign has this id, so nothing is stored and other instances ignore the notification.
  const id = `notification-check-${randomUUID()}`;
  const arrival = new Promise<boolean>((resolve) =>
    store.watch({ onNotice: (campaign) => campaign === id && resolve(true), missed: () => undefined }),
  );
  await store.write(id, (campaign) => Promise.resolve(campaign.notify([{ changed: id }])));
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<boolean>((resolve) => (timer = setTimeout(resolve, timeout, false)));
  return Promise.race([arrival, silence]).finally(() => clearTimeout(timer));
}
