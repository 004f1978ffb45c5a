import { nanoid } from 'nanoid';

export const MEGABYTE = 1024 * 1024;

export interface SyncSettings {
  /** If set, creating a campaign on this server requires this key. */
  readonly serverKey?: string;
  /** Whether requests from the server's own computer may omit `serverKey`. */
  readonly waivesKeyLocally?: boolean;
  /** The secret from which removal keys are derived. It must survive a loss of the database. */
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
