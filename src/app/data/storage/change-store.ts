import { concernsMembership, mayBeFirst } from '../../../domain/campaign/change-traits.js';
import type { KnownChange } from '../../../domain/campaign/encounter/queries/history.js';
import { isEncryptedRemoval } from '../../../domain/campaign/roster/access-kind.js';
import { ROLL_LOG, type Change } from '../../../domain/changes/change.js';
import { canonicalJson } from '../../../domain/changes/hash.js';
import type { Problem } from '../../../domain/result.js';
import { feedOf, isRollFeed, type Feed } from '../../../sync/feed.js';
import type { Cursor, Refusal, SyncStore } from '../../../sync/ports.js';
import type { Collection } from './collection.js';
import type { Database } from './database.js';
import { hiddenRollFields, rollFieldsOf } from './roll-rows.js';
import { isFromTransfer, isIgnored, searchByStatus, type ChangeStatus, type SyncedRow } from './rows.js';
import { OnlyRollSaved } from './storage-errors.js';

export interface ChangeStoreParts {
  readonly db: Database;
  readonly campaign: string;
  now(): number;
  /** The log time of the newest roll. */
  newestRollTime(): number;
  /** Whether this device may push the change to the server. */
  mayPush(change: Change): boolean;
  /** Updates the views after a write. Changes `made` on this device may show before the views are stored. */
  refreshViews(made: readonly Change[]): Promise<void>;
}

interface WriteHints {
  /** The changes, if they were just made on this device. */
  readonly made?: readonly Change[];
  /** The changes are probably all new to this device, so the write need not look for them first. */
  readonly isHistory?: boolean;
}

/** A pulled page with this many changes is most likely history, and not this device's own changes coming back. */
const LONG_PAGE = 100;
const ARRIVALS_PER_MS = 1000;
/** How long this device's own changes wait for the server to get a received change that they build on. */
const MAX_WAIT_FOR_AUTHOR = 30 * 86_400_000;

const SET_ASIDE = {
  code: 'made-while-removed',
  message: 'This device was removed before it sent this. It is sent only if you try it again.',
};
const UNCONFIRMED = { code: 'unconfirmed', message: 'The server has no use for this.', dismissed: true };

/** One campaign's changes and rolls in RxDB. A change and its sync status share a row, to be atomic. */
export class ChangeStore implements SyncStore {
  private readonly db: Database;
  private readonly campaign: string;
  private lastArrival = 0;

  constructor(private readonly parts: ChangeStoreParts) {
    ({ db: this.db, campaign: this.campaign } = parts);
  }

  save(changes: readonly Change[]): Promise<void> {
    // A public roll's stamp must not reveal a private roll, so only the local row records their order.
    let top = this.parts.newestRollTime();
    const newRow = (change: Change): SyncedRow => this.newRow(change, 'pending', ++top);
    return this.write(changes, (row, change) => (row ? undefined : newRow(change)), { made: changes });
  }

  /** Adds the entries that this device lacks. The next sync finds out whether the server has them. */
  restore(entries: readonly { change: Change; refused?: Problem }[]): Promise<void> {
    const refusals = new Map(entries.map(({ change, refused }) => [change.id, refused]));
    return this.write(
      entries.map(({ change }) => change),
      (row, change) => {
        const refused = refusals.get(change.id);
        if (row && (refused ?? !isFromTransfer(row))) return undefined;
        if (refused) return { ...this.newRow(change, 'refused'), error: { ...refused, dismissed: true } };
        return this.newRow(change, needsVerifying(change) ? 'unverified' : this.statusToSend(change));
      },
    );
  }

  /** Stores changes that came straight from another device. */
  receive(changes: readonly Change[]): Promise<void> {
    return this.write(changes, (row, change) =>
      row && !isFromTransfer(row) ? undefined : this.newRow(change, 'received'),
    );
  }

  /** Stops showing these received changes, or all of them. Each comes back if a pull brings it. Returns how many. */
  async dropReceived(only?: readonly string[]): Promise<number> {
    const ids = only ?? (await this.rowsWith('received')).map(({ id }) => id);
    await this.transition(ids, 'received', (row) => ({
      ...withStatus(row, 'dropped'),
      ...(row.change.entity === ROLL_LOG && hiddenRollFields(row.id)),
    }));
    return ids.length;
  }

  confirm(changes: readonly Change[]): Promise<void> {
    const confirmed = (row: SyncedRow | undefined, change: Change): SyncedRow | undefined => {
      if (!row || row.status === 'dropped') return this.newRow(change, 'confirmed');
      return row.status === 'confirmed' ? undefined : withStatus(row, 'confirmed');
    };
    return this.write(changes, confirmed, { isHistory: changes.length >= LONG_PAGE });
  }

  async refuse(refusals: readonly Refusal[]): Promise<void> {
    const errors = new Map(refusals.map(({ id, error }) => [id, error]));
    await this.transition([...errors.keys()], 'pending', (row) => ({
      ...withStatus(row, 'refused'),
      // Hide this refusal: another server cannot decrypt the copy, and gets the removal itself from a GM.
      error: isEncryptedRemoval(row.change) ? UNCONFIRMED : errors.get(row.id),
    }));
  }

  /** Retries refused changes, except those from `setAsideUnsent`, which only the user may retry. */
  reoffer(): Promise<void> {
    return this.offerRefused(({ code }) => code !== SET_ASIDE.code);
  }

  reofferAll(): Promise<void> {
    return this.offerRefused(() => true);
  }

  /** Marks a removed GM's unsent changes as refused, since someone else may have been using the device. */
  async setAsideUnsent(author: string): Promise<void> {
    const unsent = (await this.unconfirmed()).filter(
      (change) => change.author === author && change.entity !== ROLL_LOG && !isEncryptedRemoval(change),
    );
    await this.refuse(unsent.map(({ id }) => ({ id, error: SET_ASIDE })));
  }

  /** Discards the membership changes from a backup that the server did not confirm. Call after a sync. */
  async dropUnverified(): Promise<void> {
    const ids = (await this.rowsWith('unverified')).map(({ id }) => id);
    await this.transition(ids, 'unverified', (row) => ({
      ...withStatus(row, 'refused'),
      error: UNCONFIRMED,
    }));
  }

  /** Queues unverified changes for pushing, for when the owner heals an empty server from a backup. */
  async offerUnverified(): Promise<void> {
    const ids = (await this.rowsWith('unverified')).map(({ id }) => id);
    await this.transition(ids, 'unverified', (row) => withStatus(row, 'pending'));
  }

  /** Queues the held changes that this device may now push, as a new GM. Returns whether there were any. */
  async offerHeld(): Promise<boolean> {
    const ids = (await this.rowsWith('held')).flatMap(({ id, change }) =>
      this.parts.mayPush(change) ? id : [],
    );
    await this.transition(ids, 'held', (row) => withStatus(row, 'pending'));
    return ids.length > 0;
  }

  /** Hides refused changes from the user's list. The rows stay in storage. */
  dismiss(refused: readonly SyncedRow[]): Promise<void> {
    return this.transition(
      refused.map(({ id }) => id),
      'refused',
      (row) => ({ ...row, error: row.error && { ...row.error, dismissed: true } }),
    );
  }

  unconfirm(ids: readonly string[]): Promise<void> {
    return this.transition(ids, 'confirmed', (row) => withStatus(row, this.statusToSend(row.change)));
  }

  async unconfirmed(): Promise<Change[]> {
    return (await this.rowsWith('pending')).map(({ change }) => change);
  }

  async refused(): Promise<Change[]> {
    return (await this.rowsWith('refused')).map(({ change }) => change);
  }

  async isAbandoned(entity: string): Promise<boolean> {
    const rows = await this.db.changes.find({ where: { campaign: this.campaign, entity } });
    const recently = (this.parts.now() - MAX_WAIT_FOR_AUTHOR) * ARRIVALS_PER_MS;
    return rows.some(
      ({ status, arrival, change }) => status === 'dropped' && arrival < recently && mayBeFirst(change),
    );
  }

  async rowsWith(status: ChangeStatus): Promise<SyncedRow[]> {
    const search = searchByStatus(this.campaign, status);
    const rows = await Promise.all([this.db.changes.find(search), this.db.rolls.find(search)]);
    return rows.flat().sort((a, b) => a.arrival - b.arrival);
  }

  async known(entities: readonly string[]): Promise<KnownChange[]> {
    const { campaign } = this;
    const rows = await Promise.all(
      entities.map((entity) => this.db.changes.find({ where: { campaign, entity } })),
    );
    return rows
      .flat()
      .filter((row) => !isIgnored(row))
      .map(knownChangeOf);
  }

  async changesOf(entity: string): Promise<Change[]> {
    return (await this.known([entity])).map(({ change }) => change);
  }

  async confirmedIds(feed: Feed): Promise<string[]> {
    const search = { where: { campaign: this.campaign, status: 'confirmed', feed } } as const;
    return (await (isRollFeed(feed) ? this.db.rolls : this.db.changes).find(search)).map(({ id }) => id);
  }

  async cursors(): Promise<Cursor[]> {
    return (await this.db.cursors.find({ where: { campaign: this.campaign } })).map(({ cursor }) => cursor);
  }

  async swapCursor(expected: Cursor | undefined, cursor: Cursor): Promise<boolean> {
    let swapped = false;
    await this.db.cursors.update([`${this.campaign}/${cursor.feed}`], (row, id) => {
      swapped = canonicalJson(row?.cursor ?? null) === canonicalJson(expected ?? null);
      return swapped ? { id, campaign: this.campaign, cursor } : undefined;
    });
    return swapped;
  }

  private statusToSend(change: Change): ChangeStatus {
    return this.parts.mayPush(change) ? 'pending' : 'held';
  }

  private async offerRefused(matches: (error: Problem) => boolean): Promise<void> {
    const rows = (await this.rowsWith('refused')).filter(
      ({ error }) => !error || (!error.dismissed && matches(error)),
    );
    await this.transition(
      rows.map(({ id }) => id),
      'refused',
      (row) => withStatus(row, 'pending'),
    );
  }

  private newRow(change: Change, status: ChangeStatus, earliest?: number): SyncedRow {
    const { id, campaign, entity } = change;
    const fields = entity === ROLL_LOG ? rollFieldsOf(change, earliest) : { entity, folded: 'no' };
    this.lastArrival = Math.max(this.lastArrival + 1, this.parts.now() * ARRIVALS_PER_MS);
    return { id, campaign, feed: feedOf(change), status, arrival: this.lastArrival, change, ...fields };
  }

  private async write(
    changes: readonly Change[],
    next: (row: SyncedRow | undefined, change: Change) => SyncedRow | undefined,
    hints?: WriteHints,
  ): Promise<void> {
    const byId = new Map(changes.map((change) => [change.id, change]));
    const rolls = changes.filter(({ entity }) => entity === ROLL_LOG).map(({ id }) => id);
    const others = changes.filter(({ entity }) => entity !== ROLL_LOG).map(({ id }) => id);
    await this.update(others, rolls, (row, id) => next(row, byId.get(id) as Change), hints);
  }

  private transition(
    ids: readonly string[],
    from: ChangeStatus,
    next: (row: SyncedRow) => SyncedRow,
  ): Promise<void> {
    return this.update(ids, ids, (row) => (row?.status === from ? next(row) : undefined));
  }

  private async update(
    changeIds: readonly string[],
    rollIds: readonly string[],
    next: (row: SyncedRow | undefined, id: string) => SyncedRow | undefined,
    { made = [], isHistory = false }: WriteHints = {},
  ): Promise<void> {
    const likelyNew = made.length > 0 || isHistory;
    await (this.db.rolls as unknown as Collection<SyncedRow>).update(rollIds, next, { likelyNew });
    await (this.db.changes as unknown as Collection<SyncedRow>)
      .update(changeIds, next, { likelyNew })
      .catch((cause: unknown) => {
        throw made.length > 0 && rollIds.length > 0 ? new OnlyRollSaved(cause) : cause;
      });
    // The write succeeded, so reporting a failed refresh would invite a duplicate. The next refresh recovers.
    if (changeIds.length > 0) await this.parts.refreshViews(made).catch(() => undefined);
  }
}

export function knownChangeOf({ change, arrival }: SyncedRow): KnownChange {
  return { change, knownSince: arrival / ARRIVALS_PER_MS };
}

/** Encrypted removals are exempt, because the server can authenticate them itself. */
function needsVerifying(change: Change): boolean {
  return concernsMembership(change) && !isEncryptedRemoval(change);
}

/** The fold skips ignored changes, so entering or leaving such a status marks the row for refolding. */
function withStatus(row: SyncedRow, status: ChangeStatus): SyncedRow {
  const outdates = 'folded' in row && (isIgnored(row) || isIgnored({ status }));
  return { ...row, status, error: undefined, ...(outdates && { folded: 'no' }) };
}
