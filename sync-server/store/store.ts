import type { Audience } from '../../src/domain/changes/audience.js';
import type { Change } from '../../src/domain/changes/change.js';
import type { Feed } from '../../src/sync/feed.js';

export interface FeedHead {
  readonly feed: Feed;
  readonly head: number;
  readonly digest: string;
  readonly highestStamp: number;
}

export interface CampaignSummary {
  /** The length of all its changes as JSON. */
  readonly size: number;
  /** How many members have joined. */
  readonly joins: number;
  readonly deleted: boolean;
  /** Whether each of its removals has an encrypted copy. That is not so in a campaign from before those. */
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
  /** Its place in the log. That is its stamp, unless the stamp lay in the future. */
  readonly time: number;
}

/** What came of a request that may be repeated: the hash of the request, and the id of its change. */
export interface Receipt {
  readonly request: string;
  readonly change: string;
}

/** Either there is news for an audience, or the member, device or campaign with this id has other rights now. */
export type Notice = { readonly audience: Audience } | { readonly changed: string };

export interface Watcher {
  noticed(campaign: string, notice: Notice): void;
  /** Notices may have been lost. */
  missed(): void;
}

export interface CampaignReader {
  readonly id: string;
  /** Nothing for a campaign that this server has never had. */
  summary(): Promise<CampaignSummary | undefined>;
  feeds(): Promise<FeedHead[]>;
  /** The changes numbered above `low`, up to and including `high`, in order. */
  page(feed: Feed, low: number, high: number): Promise<Change[]>;
  /** The length of each of those changes as JSON. */
  sizes(feed: Feed, low: number, high: number): Promise<number[]>;
  changesOf(entity: string): Promise<Change[]>;
  roll(id: string): Promise<Change | undefined>;
  /** The log of one audience or of all, from the latest time down and then by id, starting below `last`. */
  latestRolls(limit: number, audience?: Audience, last?: Change): Promise<LogRow[]>;
}

export interface CampaignWriter extends CampaignReader {
  create(now: number): Promise<void>;
  /** Those of the ids that are stored. */
  known(ids: readonly string[]): Promise<Set<string>>;
  /** Numbers the changes in the order given. None of them may be stored already. */
  append(changes: readonly Change[]): Promise<void>;
  usageOf(author: string): Promise<Usage>;
  /** Gives the rolls whose time is after `limit` the times just before `time`, in the order that they had. */
  moveRollsBack(limit: number, time: number): Promise<void>;
  noteRemovalsEncrypted(): Promise<void>;
  countJoin(): Promise<void>;
  receipt(key: string): Promise<Receipt | undefined>;
  keepReceipt(key: string, receipt: Receipt): Promise<void>;
  /** Erases the changes, and leaves a tombstone. */
  erase(now: number): Promise<void>;
  /** Reaches the watchers of every server on this database, if and when the write commits. */
  notify(notices: readonly Notice[]): void;
}

export interface Store {
  /** Runs `work` on one snapshot of its campaign. */
  read<T>(campaign: string, work: (reader: CampaignReader) => Promise<T>): Promise<T>;
  /** Cheaper, and without a snapshot: a later answer may show what was committed after an earlier one. */
  peek<T>(campaign: string, work: (reader: CampaignReader) => Promise<T>): Promise<T>;
  /**
   * Runs `work` alone on its campaign, so that numbers commit in order. All of it or none is kept, and
   * the promise resolves only once it is on disk.
   */
  write<T>(campaign: string, work: (writer: CampaignWriter) => Promise<T>): Promise<T>;
  /** The ids of those that are not deleted, oldest first. */
  campaigns(): Promise<string[]>;
  watch(watcher: Watcher): void;
  /** Rejects with the cause when a write would fail now. It is cheap, and changes no data. */
  checkHealth(): Promise<void>;
  close(): Promise<void>;
}
