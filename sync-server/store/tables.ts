import type { Generated } from 'kysely';
import type { Feed } from '../../src/sync/feed.js';
import type { Receipt, Usage } from './store.js';

export interface Tables {
  campaigns: {
    id: string;
    created_at: number;
    size: Generated<number>;
    joins: Generated<number>;
    deleted_at: number | null;
    removals_encrypted: Generated<number>;
    arrival_key: string;
  };
  feeds: { campaign: string; feed: Feed; head: number; digest: string; highest_stamp: number };
  changes: {
    id: string;
    campaign: string;
    feed: Feed;
    number: number;
    entity: string;
    /** The change's stamp. For a roll stamped in the future, the time at which the server noticed that. */
    stamp: number;
    body: string;
    /** Only rolls and strikes have these two. See `Arrival`. */
    arrival: number | null;
    arrival_key: string | null;
  };
  receipts: Receipt & { campaign: string; key: string };
  usage: Usage & { campaign: string; author: string };
}
