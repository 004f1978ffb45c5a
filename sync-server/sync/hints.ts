import { LRUCache } from 'lru-cache';
import { canRead, type Actor, type Audience } from '../../src/domain/changes/audience.js';
import type { Page } from '../../src/sync/wire.js';
import type { Appended, Notice, Store, Watcher } from '../store/store.js';

/** Far more than a device has tabs. Past this limit the oldest socket, probably dead, is closed. */
export const SOCKETS_PER_DEVICE = 16;

/** How many of the latest written pages stay in memory. An older page is read back from the database. */
const MAX_REMEMBERED = 100;

export interface Socket {
  hint(): void;
  /** Sends new pages, as JSON, in place of a hint. Absent if the device did not ask for pages. */
  send?(pages: string): void;
  /** Closes the socket. The device then reconnects and is authenticated again. */
  drop(): void;
}

interface Listener {
  readonly reader: Actor;
  readonly device: string;
  /** The chain of devices that linked this device. Removing any of them can remove this device too. */
  readonly linkers: readonly string[];
  readonly socket: Socket;
  /** False until the device has been authenticated while subscribed. Until then it is sent nothing. */
  readonly isVerified: boolean;
}

/**
 * Sends small writes to the connected devices, and tells them to pull after larger ones. Even a hint reveals
 * that a change exists, so only the change's audience gets one.
 */
export class Hints implements Watcher {
  private readonly listeners = new Map<string, Set<Listener>>();
  private readonly justWritten = new LRUCache<string, Page>({ max: MAX_REMEMBERED });

  constructor(private readonly store: Pick<Store, 'readWithoutSnapshot'>) {}

  /** Returns a function that unsubscribes. */
  listen(campaign: string, listener: Listener): () => void {
    const listeners = this.listeners.get(campaign) ?? new Set();
    this.listeners.set(campaign, listeners.add(listener));
    const own = [...listeners].filter(({ device }) => device === listener.device);
    for (const surplus of own.slice(0, -SOCKETS_PER_DEVICE)) this.drop(campaign, surplus);
    return () => this.forget(campaign, listener);
  }

  /** Saves reading a small write back. Nothing is sent until its notice says that it has been committed. */
  remember(campaign: string, pages: readonly Page[]): void {
    for (const page of pages) if (page.changes.length > 0) this.justWritten.set(keyOf(campaign, page), page);
  }

  onNotice(campaign: string, notice: Notice): void {
    if ('audience' in notice) return void this.announce(campaign, notice.audience, notice.appended);
    for (const listener of this.listeners.get(campaign) ?? []) {
      const { reader, device, linkers } = listener;
      if ([campaign, reader.id, device, ...linkers].includes(notice.changed)) this.drop(campaign, listener);
    }
  }

  missed(): void {
    for (const campaign of this.listeners.keys()) this.onNotice(campaign, { changed: campaign });
  }

  private async announce(
    campaign: string,
    audience: Audience,
    appended?: readonly Appended[],
  ): Promise<void> {
    const sockets = (): Socket[] =>
      [...(this.listeners.get(campaign) ?? [])].flatMap(({ reader, socket, isVerified }) =>
        isVerified && canRead(reader, audience) ? socket : [],
      );
    const isWanted = appended !== undefined && sockets().some((socket) => 'send' in socket);
    // If reading fails, the devices get a hint, and their pulls report the cause.
    const pages = isWanted && (await this.read(campaign, appended).catch(() => undefined));
    const text = pages && JSON.stringify({ pages });
    // The sockets are listed again, since a device may have been removed during the read.
    for (const socket of sockets()) {
      if (text && socket.send) socket.send(text);
      else socket.hint();
    }
  }

  private read(id: string, appended: readonly Appended[]): Promise<Page[]> {
    return this.store.readWithoutSnapshot(id, async (campaign) => {
      const pages: Page[] = [];
      for (const range of appended) {
        const { feed, low, high, digest } = range;
        const changes =
          this.justWritten.get(keyOf(id, range))?.changes ?? (await campaign.page(feed, low, high));
        pages.push({ feed, low, high, changes, head: high, digest });
      }
      return pages;
    });
  }

  private drop(campaign: string, listener: Listener): void {
    this.forget(campaign, listener);
    listener.socket.drop();
  }

  private forget(campaign: string, listener: Listener): void {
    const listeners = this.listeners.get(campaign);
    if (listeners?.delete(listener) && listeners.size === 0) this.listeners.delete(campaign);
  }
}

/** The digest tells a committed write from one with the same numbers that was rolled back. */
function keyOf(campaign: string, { feed, low, high, digest }: Appended): string {
  return `${campaign} ${feed} ${low} ${high} ${digest}`;
}
