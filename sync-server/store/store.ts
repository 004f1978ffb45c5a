import type { Audience } from '../../src/domain/changes/audience.js';
import type { Change } from '../../src/domain/changes/change.js';
import type { Feed } from '../../src/sync/feed.js';
import type { FeedRange } from '../../src/sync/wire.js';

export interface FeedHead {
  readonly feed: Feed;
  readonly head: number;
  readonly digest: string;
  readonly highestStamp: number;
}

export interface CampaignSummary {
  /** The JSON length of all the campaign's changes. */
  readonly size: number;
  /** How many members have joined. */
  readonly joins: number;
  readonly deleted: boolean;
  /** Whether every removal has an encrypted copy. False for older campaigns until they are backfilled. */
  readonly hasEncryptedRemovals: boolean;
}

/** What one member has written. */
export interface Usage {
  readonly size: number;
  /** How many of their changes create an entity. */
  readonly creations: number;
}

export interface LogRow {
  readonly change: Change;
  /** The roll's sort time in the log: its stamp, unless the stamp lay in the future. */
  readonly time: number;
}

/** An idempotency record: the hash of a request, and the id of the change that it made. */
export interface Receipt {
  readonly request: string;
  readonly change: string;
}

/** A roll or a strike, with its place in the order in which this database received them. */
export interface Arrival {
  /** Counts the arrivals of every audience, so it must never be shown to a player. */
  readonly number: number;
  /** Random. A change that a device uploads again after a loss of data gets another key. */
  readonly key: string;
  readonly change: Change;
}

/** Where `feeds` is left out, every feed is read. */
export interface Arrivals {
  /** The key of the place before the first arrival. */
  startKey(): Promise<string | undefined>;
  find(id: string): Promise<Arrival | undefined>;
  after(number: number, limit: number, feeds?: readonly Feed[]): Promise<Arrival[]>;
  latest(feeds?: readonly Feed[]): Promise<Arrival | undefined>;
}

/** The numbers that a write added to a feed, and the feed's digest after it. */
export interface Appended extends FeedRange {
  readonly digest: string;
}

/**
 * Either an audience has new changes, or the member, device, API token or campaign `changed` has new rights. A notice
 * never holds a change, because PostgreSQL shows notifications to every role that may connect.
 */
export type Notice =
  | {
      readonly audience: Audience;
      /** Set if the write was small. */ readonly appended?: readonly Appended[];
    }
  | { readonly changed: string };

export interface Watcher {
  onNotice(campaign: string, notice: Notice): void;
  /** Notices may have been lost. */
  missed(): void;
}

export interface CampaignReader {
  readonly id: string;
  readonly arrivals: Arrivals;
  /** Undefined for a campaign that this server has never had. */
  summary(): Promise<CampaignSummary | undefined>;
  feeds(): Promise<FeedHead[]>;
  /** The changes numbered above `low`, up to and including `high`, in order. */
  page(feed: Feed, low: number, high: number): Promise<Change[]>;
  /** The JSON length of each change that `page` would return. */
  sizes(feed: Feed, low: number, high: number): Promise<number[]>;
  changesOf(entity: string): Promise<Change[]>;
  roll(id: string): Promise<Change | undefined>;
  /** The rolls of one audience or of all, newest first and then by id, starting after `last`. */
  latestRolls(limit: number, audience?: Audience, last?: Change): Promise<LogRow[]>;
}

export interface CampaignWriter extends CampaignReader {
  create(now: number): Promise<void>;
  /** The subset of `ids` that is already stored. */
  known(ids: readonly string[]): Promise<Set<string>>;
  /** Numbers the changes in the order given. None of them may be stored already. */
  append(changes: readonly Change[]): Promise<void>;
  usageOf(author: string): Promise<Usage>;
  /** Re-times the rolls that sort after `limit` to just before `time`, keeping their order. */
  retimeFutureRolls(limit: number, time: number): Promise<void>;
  noteRemovalsEncrypted(): Promise<void>;
  countJoin(): Promise<void>;
  receipt(key: string): Promise<Receipt | undefined>;
  keepReceipt(key: string, receipt: Receipt): Promise<void>;
  /** Erases the changes, and leaves a tombstone. */
  erase(now: number): Promise<void>;
  /** Sends notices to the watchers of every server on this database, if and when the write commits. */
  notify(notices: readonly Notice[]): void;
}

export interface Store {
  /** Runs `work` on one snapshot of its campaign. */
  read<T>(campaign: string, work: (reader: CampaignReader) => Promise<T>): Promise<T>;
  /** Like `read`, but cheaper and without a snapshot: each query may see newer commits than the last. */
  readWithoutSnapshot<T>(campaign: string, work: (reader: CampaignReader) => Promise<T>): Promise<T>;
  /**
   * Runs `work` with the campaign locked, so that feed numbers commit in order. The write is atomic, and the
   * promise resolves only once it is on disk.
   */
  write<T>(campaign: string, work: (writer: CampaignWriter) => Promise<T>): Promise<T>;
  /** The ids of the campaigns that are not deleted, oldest first. */
  campaigns(): Promise<string[]>;
  watch(watcher: Watcher): void;
  /** Rejects with the cause when a write would fail now. It is cheap, and changes no data. */
  checkHealth(): Promise<void>;
  close(): Promise<void>;
}
