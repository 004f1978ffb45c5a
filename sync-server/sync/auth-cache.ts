import { LRUCache } from 'lru-cache';
import { deviceIdOf } from '../../src/domain/campaign/roster/ids.js';
import type { Member } from '../../src/domain/campaign/roster/member-kind.js';
import { isRollFeed } from '../../src/sync/feed.js';
import type { Credentials } from '../../src/sync/server-client.js';
import type { FeedHead } from '../store/store.js';
import { authenticate } from './authenticate.js';
import type { RequestState } from './request-state.js';
import { MEGABYTE } from './settings.js';
import { sizeInMemory } from './size-in-memory.js';

/**
 * Caches each token's member until any feed other than a roll feed changes. A removal therefore invalidates
 * the entry, whichever server instance wrote it.
 */
export class AuthCache {
  private readonly entries = new LRUCache<string, { readonly version: string; readonly member: Member }>({
    maxSize: 8 * MEGABYTE,
    sizeCalculation: (entry, key) => sizeInMemory([key, entry]),
  });

  recall(credentials: Credentials, feeds: readonly FeedHead[]): Member | undefined {
    const entry = this.entries.get(keyOf(credentials));
    return entry?.version === versionOf(feeds) ? entry.member : undefined;
  }

  /** Authenticates through the cache. `requestState` must read from a snapshot, not from `Store.readWithoutSnapshot`. */
  async check(requestState: RequestState, credentials: Credentials): Promise<Member> {
    const feeds = await requestState.campaign.feeds();
    const known = this.recall(credentials, feeds);
    if (known) return known;
    const member = await authenticate(requestState, credentials.token);
    this.entries.set(keyOf(credentials), { version: versionOf(feeds), member });
    return member;
  }
}

function keyOf({ campaign, token }: Credentials): string {
  return `${campaign} ${deviceIdOf(token)}`;
}

/** Includes the heads, since an attacker could craft changes that restore an earlier XOR digest. */
function versionOf(feeds: readonly FeedHead[]): string {
  return feeds
    .flatMap(({ feed, head, digest }) => (isRollFeed(feed) ? [] : `${head} ${digest}`))
    .sort()
    .join();
}
