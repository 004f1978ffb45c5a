import type { Change } from '../../src/domain/changes/change.js';
import { addToDigest, EMPTY_DIGEST } from '../../src/sync/feed.js';
import { CHANGES_PER_PULL, MAX_BATCH_CHARS } from '../../src/sync/wire.js';
import type { CampaignReader, FeedHead } from '../store/store.js';
import { nextChanges } from './read-pages.js';

/**
 * Passes the changes added between `before` and `now` to `take`, a page at a time to bound memory. Returns
 * false if `take` does, or if a feed was changed other than by appending, as after a restore.
 */
export async function readNewChanges(
  campaign: CampaignReader,
  before: readonly FeedHead[],
  now: readonly FeedHead[],
  take: (page: Change[]) => boolean,
): Promise<boolean> {
  const known = new Map(before.map((each) => [each.feed, each]));
  for (const { feed, head, digest: expected } of now) {
    let { head: high, digest } = known.get(feed) ?? { head: 0, digest: EMPTY_DIGEST };
    while (high < head) {
      const room = { changes: CHANGES_PER_PULL, characters: MAX_BATCH_CHARS };
      const [, page] = await nextChanges(campaign, { feed, low: 0, high }, head, room);
      if (page.length === 0 || !take(page)) return false;
      high += page.length;
      digest = addToDigest(digest, page);
    }
    if (high !== head || digest !== expected) return false;
    known.delete(feed);
  }
  return known.size === 0;
}
