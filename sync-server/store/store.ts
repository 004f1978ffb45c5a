import type { Change } from '../../src/domain/campaign/change.js';
import type { Feed } from '../../src/sync/feed.js';

export interface FeedHead {
  readonly feed: Feed;
  readonly head: number;
  readonly digest: string;
  readonly highestStamp: number;
}

/** One campaign, in one snapshot. */
export interface CampaignReader {
  readonly id: string;
  exists(): Promise<boolean>;
  feeds(): Promise<FeedHead[]>;
  /** The changes numbered above `low`, up to and including `high`, in order. */
  page(feed: Feed, low: number, high: number): Promise<Change[]>;
  /** The length of each of those changes as JSON. */
  sizes(feed: Feed, low: number, high: number): Promise<number[]>;
  changesOf(entity: string): Promise<Change[]>;
}

export interface CampaignWriter extends CampaignReader {
  create(now: number): Promise<void>;
  /** Those of the ids that are stored. */
  known(ids: readonly string[]): Promise<Set<string>>;
  /** Numbers the changes in the order given. None of them may be stored already. */
  append(changes: readonly Change[]): Promise<void>;
}

export interface Store {
  read<T>(campaign: string, work: (reader: CampaignReader) => Promise<T>): Promise<T>;
  /**
   * Runs `work` alone on its campaign, so that numbers commit in order. All of it or none is kept, and
   * the promise resolves only once it is on disk.
   */
  write<T>(campaign: string, work: (writer: CampaignWriter) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}
