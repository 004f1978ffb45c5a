import { computed, signal } from '@angular/core';
import { isFromLaterVersion } from '../../../domain/campaign/kinds.js';
import { ROLL_LOG } from '../../../domain/changes/change.js';
import type { View } from '../../../domain/changes/entity.js';
import { CLOCK_TOLERANCE } from '../../../domain/changes/stamp.js';
import type { Database } from '../storage/database.js';
import { openingSearches, RECENT_ROLLS } from '../storage/first-reads.js';
import {
  descendingTimeKey,
  entriesOf,
  logTimeOf,
  mergeRollRows,
  type LogEntry,
} from '../storage/roll-rows.js';
import type { RollRow } from '../storage/rows.js';

const BATCH = 500;

/** A campaign's rolls. Only the newest few are kept in memory, and a roll appears only once it is stored. */
export class RollLog {
  private readonly rows = signal<readonly RollRow[]>([]);
  /** For each audience, the roll whose stamp a new roll has to follow. */
  private readonly latest = new Map<string, RollRow>();

  readonly recent = computed(() => this.rows().flatMap(entriesOf));
  readonly hasNewerChanges = computed(() =>
    this.rows().some((row) => row.status !== 'refused' && isFromLaterVersion(row.change)),
  );

  constructor(
    readonly db: Database,
    readonly campaign: string,
  ) {
    db.rolls.watch((rows) => this.merge(rows.filter((row) => row.campaign === campaign)));
  }

  async load(): Promise<void> {
    // The newest public roll may lie behind any number of private ones.
    const { recentRolls, newestPublicRoll } = openingSearches(this.campaign);
    const newest = [recentRolls, newestPublicRoll].map((search) => this.db.rolls.find(search));
    this.merge((await Promise.all(newest)).flat());
  }

  /** The newest of the recent rolls whose author passes. Unlike `recent`, it parses no other roll. */
  newestBy(passes: (author: string) => boolean): LogEntry | undefined {
    const row = this.rows().find((each) => passes(each.change.author) && entriesOf(each).length > 0);
    return row && entriesOf(row)[0];
  }

  /** The whole log, newest first. */
  async *batches(): AsyncGenerator<RollRow[]> {
    for (let rows = await this.page(BATCH); rows.length > 0; rows = await this.page(BATCH, rows.at(-1)?.age))
      yield rows;
  }

  /** The stamps that a new roll has to follow. */
  view(): View<'roll'> {
    const stamps = [...this.latest].map(([audience, row]) => [audience, stampToFollow(row)] as const);
    return { kind: 'roll', id: ROLL_LOG, stamps: Object.fromEntries(stamps) };
  }

  /** The log time of the newest roll, or 0 if there is none. */
  newestTime(): number {
    const [newest] = this.rows();
    return newest ? logTimeOf(newest) : 0;
  }

  /**
   * A roll from a device with a fast clock would stay above every new roll. This method moves such rolls back
   * to the server's time, keeping their order. Only the local index changes, so nothing is revealed.
   */
  async retimeFutureRolls(now: number): Promise<void> {
    if (this.newestTime() <= now + CLOCK_TOLERANCE) return;
    const { rolls } = this.db;
    // Those that are only a little ahead move too, or they would end up above rolls that were made after them.
    const before = descendingTimeKey(now);
    const ahead = await rolls.find({ where: { campaign: this.campaign }, orderBy: ['age'], before });
    const ages = new Map(ahead.map(({ id }, index) => [id, descendingTimeKey(now - index) + id]));
    // Update the oldest rolls first, so that the order also holds if the loop is interrupted.
    const ids = [...ages.keys()].reverse();
    for (let start = 0; start < ids.length; start += BATCH)
      await rolls.update(ids.slice(start, start + BATCH), (row, id) =>
        row && row.age < before ? { ...row, age: ages.get(id) as string } : undefined,
      );
  }

  private page(limit: number, after?: string): Promise<RollRow[]> {
    return this.db.rolls.find({ where: { campaign: this.campaign }, orderBy: ['age'], after, limit });
  }

  private merge(incoming: readonly RollRow[]): void {
    for (const row of incoming) {
      const known = this.latest.get(row.change.audience);
      if (!known || known.id === row.id || stampToFollow(row) > stampToFollow(known))
        this.latest.set(row.change.audience, row);
    }
    if (incoming.length > 0) this.rows.update((rows) => mergeRollRows(rows, incoming, 'age', RECENT_ROLLS));
  }
}

/** Caps the stamp at the log time, so that a roll moved by `retimeFutureRolls` does not inflate new stamps. */
function stampToFollow(row: RollRow): number {
  return Math.min(row.change.stamp, logTimeOf(row));
}
