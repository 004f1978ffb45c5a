import { refuseUnsound, type Change } from '../domain/campaign/change.js';
import { addToDigest, EMPTY_DIGEST, feedOf, type Feed } from './feed.js';
import type { Cursor, SyncStore } from './ports.js';
import { ServerError } from './server-client.js';
import type { FeedRange, Page } from './wire.js';

/** A feed that is being pulled again. Kept in memory: if it is cut short, the mismatch is found anew. */
interface Repair {
  cursor?: Cursor;
  /** Confirmed before the repair began, and not returned by it so far. */
  readonly missing: Set<string>;
}

export interface PullReport {
  readonly returned: Change[];
  /** Whether there is more to pull, or something to push again. */
  readonly unfinished: boolean;
}

/** Pulls one page of every feed at a time, and repairs a feed whose digest disagrees with the server's. */
export class Puller {
  private readonly repairs = new Map<Feed, Repair>();

  constructor(
    private readonly campaign: string,
    private readonly store: SyncStore,
    private readonly fetchPages: (cursors: FeedRange[]) => Promise<Page[]>,
  ) {}

  async pullOnce(): Promise<PullReport> {
    const cursors = new Map((await this.store.cursors()).map((cursor) => [cursor.feed, cursor]));
    for (const [feed, { cursor }] of this.repairs) cursors.set(feed, cursor ?? startOf(feed, 0));
    const pages = await this.fetchPages([...cursors.values()]);
    const finished: boolean[] = [];
    for (const page of pages) finished.push(await this.take(page, cursors.get(page.feed)));
    return { returned: pages.flatMap(({ changes }) => changes), unfinished: finished.includes(false) };
  }

  /** The ids are noted first, so that what another tab confirms meanwhile is not taken for missing. */
  async repair(feed: Feed): Promise<void> {
    this.repairs.set(feed, { missing: new Set(await this.store.confirmedIds(feed)) });
  }

  /** Returns whether the feed is complete and agreed. */
  private async take(page: Page, before: Cursor | undefined): Promise<boolean> {
    this.checkPage(page);
    const { feed, changes, head } = page;
    await this.store.confirm(changes);
    const cursor = extended(before ?? startOf(feed, page.low), page);
    const complete = cursor.low === 0 && cursor.high === head;
    const repair = this.repairs.get(feed);
    if (cursor.high > head || (complete && cursor.digest !== page.digest)) {
      await this.repair(feed);
      // Starting over at once could go on for ever, if the server's digest is what is wrong.
      if (repair) throw unsettled();
      return false;
    }

    if (!repair) {
      if (changes.length > 0) await this.store.saveCursor(cursor);
      return complete;
    }
    for (const { id } of changes) repair.missing.delete(id);
    repair.cursor = cursor;
    if (!complete) return false;
    await this.store.unconfirm(feed, [...repair.missing]);
    await this.store.saveCursor(cursor);
    this.repairs.delete(feed);
    return repair.missing.size === 0;
  }

  private checkPage({ feed, changes, low, high }: Page): void {
    const belongs = (change: Change): boolean =>
      change.campaign === this.campaign && feedOf(change) === feed && !refuseUnsound(change);
    if (changes.length !== high - low || !changes.every(belongs)) {
      throw new ServerError('damaged-reply', 'The server sent damaged data, which was not stored.');
    }
  }
}

export function unsettled(): ServerError {
  return new ServerError('unsettled', 'This device and the server do not agree yet on what is stored.');
}

function startOf(feed: Feed, number: number): Cursor {
  return { feed, low: number, high: number, digest: EMPTY_DIGEST };
}

function extended(cursor: Cursor, { low, high, changes }: Page): Cursor {
  if (changes.length === 0) return cursor;
  const digest = addToDigest(cursor.digest, changes);
  return { feed: cursor.feed, low: Math.min(cursor.low, low), high: Math.max(cursor.high, high), digest };
}
