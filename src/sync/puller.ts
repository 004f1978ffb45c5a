import { checkIntegrity, type Change } from '../domain/changes/change.js';
import { addToDigest, EMPTY_DIGEST, feedOf, type Feed } from './feed.js';
import type { Cursor, SyncStore } from './ports.js';
import { ServerError } from './server-error.js';
import type { FeedRange, Page } from './wire.js';

/** The progress of re-pulling a feed. In memory only: after an interruption the repair starts over. */
interface Repair {
  cursor: Cursor;
  /** The ids that were confirmed before the repair began, and that the server has not returned yet. */
  readonly missing: Set<string>;
}

interface ReadAhead {
  readonly from: string;
  readonly pages: Promise<readonly Page[]>;
  /** The pages, once they have come. */
  arrived?: readonly Page[];
}

export interface PullReport {
  readonly returned: Change[];
  /** Whether there is more to pull, or something to push again. */
  readonly unfinished: boolean;
  /** How many changes remain to be pulled. */
  readonly lacking: number;
}

/**
 * Pulls one page of every feed at a time. Invariant: every confirmed change is in its cursor's digest, unless
 * the cursor is flagged as uncertain. A server that has lost a change is therefore always detected.
 */
export class Puller {
  private readonly repairs = new Map<Feed, Repair>();
  /** The next pages of a long pull, which are used only if the cursors have reached `from`. */
  private ahead: ReadAhead | undefined;

  constructor(
    private readonly campaign: string,
    private readonly store: SyncStore,
    private readonly fetchPages: (cursors: FeedRange[]) => Promise<Page[]>,
  ) {}

  /** `offered` are the pages of a push's reply. They replace the request if they complete every feed. */
  async pullOnce(offered?: readonly Page[]): Promise<PullReport> {
    const saved = await this.store.cursors();
    for (const cursor of saved) await this.followRepair(cursor);
    const isEnough =
      offered?.every((page) => completes(page, saved)) &&
      saved.every(({ feed }) => offered.some((page) => page.feed === feed));
    if (offered && isEnough) return this.storePages(this.checked(offered), saved);
    const cursors = saved.map((cursor) => this.repairs.get(cursor.feed)?.cursor ?? cursor);
    const { ahead } = this;
    this.dropReadAhead();
    const pages = await (ahead?.from === positionOf(cursors) ? ahead.pages : this.fetch(cursors));
    this.readAhead(pages, cursors);
    return this.storePages(pages, saved);
  }

  /** Call this before each push, since pages that were fetched earlier cannot return what it stores. */
  dropReadAhead(): void {
    this.ahead = undefined;
  }

  /** Stores pages from the socket. Returns `undefined`, and stores nothing, if only a pull can settle them. */
  async takeFromSocket(
    pages: readonly Page[],
    mayTake: (feed: Feed) => boolean,
  ): Promise<PullReport | undefined> {
    const saved = await this.store.cursors();
    for (const cursor of saved) await this.followRepair(cursor);
    const unseen = pages.filter((page) => !completes({ ...page, low: page.high, changes: [] }, saved));
    if (!unseen.every(({ feed }) => mayTake(feed))) return undefined;
    return unseen.every((page) => completes(page, saved))
      ? this.storePages(this.checked(unseen), saved)
      : undefined;
  }

  /** Makes the next pulls fetch the whole feed again. */
  async repair(feed: Feed): Promise<void> {
    const saved = (await this.store.cursors()).find((cursor) => cursor.feed === feed);
    await this.store.swapCursor(saved, restarted(feed, saved));
  }

  private async fetch(cursors: FeedRange[]): Promise<readonly Page[]> {
    return this.checked(await this.fetchPages(cursors));
  }

  /** Fetches and checks the next pages while these are being stored. */
  private readAhead(pages: readonly Page[], cursors: readonly Cursor[]): void {
    const before = new Map(cursors.map((cursor) => [cursor.feed, cursor]));
    const after = pages.map((page) => extended(before.get(page.feed) ?? startOf(page.feed, page.low), page));
    if (this.repairs.size > 0 || pages.some((page, index) => disagrees(after[index] as Cursor, page))) return;
    if (pages.every((page, index) => isComplete(after[index] as Cursor, page))) return;
    // A feed gets its cursor with its first change.
    const next = after.filter(({ feed, low, high }) => before.has(feed) || high > low);
    const ahead: ReadAhead = (this.ahead = { from: positionOf(next), pages: this.fetch(next) });
    // The failure is reported by the pull that uses these pages, if any does.
    ahead.pages.then(
      (arrived) => (ahead.arrived = arrived),
      () => undefined,
    );
  }

  private async storePages(pages: readonly Page[], saved: readonly Cursor[]): Promise<PullReport> {
    const finished: boolean[] = [];
    let lacking = 0;
    for (const page of pages) {
      const repair = this.repairs.get(page.feed);
      const cursor = saved.find(({ feed }) => feed === page.feed);
      const { low = 0, high = 0 } = repair?.cursor ?? cursor ?? {};
      lacking += Math.max(0, page.head - (high - low) - page.changes.length);
      finished.push(
        await (repair ? this.storeRepairPage(page, cursor, repair) : this.storePage(page, cursor)),
      );
    }
    return {
      returned: pages.flatMap(({ changes }) => changes),
      unfinished: finished.includes(false),
      lacking,
    };
  }

  /** Starts or drops this tab's repair. Ids are read before the pull, so later confirms are not "missing". */
  private async followRepair({ feed, repairing, repairs }: Cursor): Promise<void> {
    if (!repairing) this.repairs.delete(feed);
    else if (!this.repairs.has(feed) || this.repairs.get(feed)?.cursor.repairs !== repairs) {
      this.repairs.set(feed, {
        cursor: { ...startOf(feed, 0), repairs, unaudited: true },
        missing: new Set(await this.store.confirmedIds(feed)),
      });
    }
  }

  /** Stores a page. Returns whether the feed is complete and matches. A swap fails if another tab won. */
  private async storePage(page: Page, saved: Cursor | undefined): Promise<boolean> {
    const before = saved ?? startOf(page.feed, page.low);
    const after = extended(before, page);
    if (disagrees(after, page)) {
      await this.repair(page.feed);
      return false;
    }
    const returned = new Set(page.changes.map(({ id }) => id));
    const unsure = (before.unsure ?? []).filter((id) => !returned.has(id));
    const complete = isComplete(after, page);
    const lost = complete ? unsure : [];
    if (returned.size === 0 && lost.length === 0)
      return complete && (!before.unaudited || this.audit(before));

    const isAnnounced = returned.size > 0 && unsure.length + returned.size === before.unsure?.length;
    const announced = isAnnounced ? before : { ...before, unsure: [...unsure, ...returned] };
    if (!isAnnounced && !(await this.store.swapCursor(saved, announced))) return false;
    await this.store.confirm(page.changes);
    await this.store.unconfirm(lost);
    // Announcing the next page here saves it a durable write of its own.
    const next =
      this.ahead?.arrived?.find(({ feed }) => feed === page.feed)?.changes.map(({ id }) => id) ?? [];
    const swapped = await this.store.swapCursor(
      announced,
      complete ? after : { ...after, unsure: [...new Set([...unsure, ...next])] },
    );
    if (!swapped)
      await this.flagForAudit(page.feed, ({ repairs }) => lost.length > 0 || repairs !== before.repairs);
    return swapped && complete && lost.length === 0;
  }

  private async storeRepairPage(page: Page, saved: Cursor | undefined, repair: Repair): Promise<boolean> {
    const after = extended(repair.cursor, page);
    if (disagrees(after, page)) {
      // Restarting the repair at once could loop for ever, if the server's own digest is wrong.
      this.repairs.delete(page.feed);
      throw unsettled();
    }
    await this.store.confirm(page.changes);
    for (const { id } of page.changes) repair.missing.delete(id);
    repair.cursor = after;
    if (!isComplete(after, page)) {
      await this.flagForAudit(page.feed, () => true);
      return false;
    }
    await this.store.unconfirm([...repair.missing]);
    const swapped = await this.store.swapCursor(saved, after);
    this.repairs.delete(page.feed);
    if (!swapped) await this.flagForAudit(page.feed, () => true);
    return swapped && repair.missing.size === 0;
  }

  /** Flags the cursor for an audit: another tab advanced it, and this tab's writes may have landed later. */
  private async flagForAudit(feed: Feed, matters: (present: Cursor) => boolean): Promise<void> {
    for (;;) {
      const present = (await this.store.cursors()).find((cursor) => cursor.feed === feed);
      if (!present || present.repairing || present.unaudited || !matters(present)) return;
      if (await this.store.swapCursor(present, { ...present, unaudited: true })) return;
    }
  }

  /** Returns whether the confirmed ids match the digest, and starts a repair if not. Reads the whole feed. */
  private async audit(cursor: Cursor): Promise<boolean> {
    const { unaudited, ...audited } = cursor;
    const ids = await this.store.confirmedIds(cursor.feed);
    const holds =
      addToDigest(
        EMPTY_DIGEST,
        ids.map((id) => ({ id })),
      ) === cursor.digest;
    return (await this.store.swapCursor(cursor, holds ? audited : restarted(cursor.feed, cursor))) && holds;
  }

  private checked(pages: readonly Page[]): readonly Page[] {
    for (const { feed, changes, low, high } of pages) {
      const belongs = (change: Change): boolean =>
        change.campaign === this.campaign && feedOf(change) === feed && !checkIntegrity(change);
      if (changes.length !== high - low || !changes.every(belongs))
        throw new ServerError('damaged-reply', 'The server sent damaged data, which was not stored.');
    }
    return pages;
  }
}

export function unsettled(): ServerError {
  return new ServerError('unsettled', 'This device and the server do not agree yet on what is stored.');
}

function positionOf(cursors: readonly Cursor[]): string {
  return cursors
    .map(({ feed, low, high, digest, repairs = 0 }) => [feed, low, high, digest, repairs].join())
    .sort()
    .join(' ');
}

function startOf(feed: Feed, number: number): Cursor {
  return { feed, low: number, high: number, digest: EMPTY_DIGEST };
}

function restarted(feed: Feed, saved: Cursor | undefined): Cursor {
  return { ...startOf(feed, 0), repairing: true, repairs: (saved?.repairs ?? 0) + 1 };
}

function extended({ unsure, ...cursor }: Cursor, page: Page): Cursor {
  if (page.changes.length === 0) return cursor;
  return {
    ...cursor,
    low: Math.min(cursor.low, page.low),
    high: Math.max(cursor.high, page.high),
    digest: addToDigest(cursor.digest, page.changes),
  };
}

/**
 * Whether the page begins where a cursor with no doubts ends, and leads to the server's digest. A page that
 * was not asked for may be older than the cursor, so it must never be the reason for a repair.
 */
function completes(page: Page, saved: readonly Cursor[]): boolean {
  const cursor = saved.find(({ feed }) => feed === page.feed) ?? startOf(page.feed, 0);
  if (cursor.repairing || cursor.unaudited || cursor.unsure || cursor.high !== page.low) return false;
  const after = extended(cursor, page);
  return isComplete(after, page) && after.digest === page.digest;
}

function isComplete({ low, high }: Cursor, { head }: Page): boolean {
  return low === 0 && high === head;
}

function disagrees(cursor: Cursor, page: Page): boolean {
  return cursor.high > page.head || (isComplete(cursor, page) && cursor.digest !== page.digest);
}
