import { nanoid } from 'nanoid';

export const MEGABYTE = 1024 * 1024;

export interface SyncSettings {
  /** With it, only those who know it can create a campaign here. */
  readonly serverKey?: string;
  /** Whether a program on the server's own computer can do without the key. */
  readonly waivesKeyLocally?: boolean;
  /** Only the server knows it. It encrypts the copies of removals, so it must outlive a loss of the database. */
  readonly secret: string;
  readonly maxCampaignSize: number;
  now(): number;
  newId(): string;
}

export const DEFAULT_SETTINGS: SyncSettings = {
  maxCampaignSize: 500 * MEGABYTE,
  secret: nanoid(),
  now: Date.now,
  newId: nanoid,
};
