import { altersAccess } from '../../src/domain/campaign/change-traits.js';
import { typeOf } from '../../src/domain/campaign/kinds.js';
import type { Audience } from '../../src/domain/changes/audience.js';
import { kindOf, ROLL_LOG, type Change } from '../../src/domain/changes/change.js';
import { CLOCK_TOLERANCE } from '../../src/domain/changes/stamp.js';
import { audienceOf, byFeed, isRollFeed } from '../../src/sync/feed.js';
import type { Page } from '../../src/sync/wire.js';
import { bodyOf } from '../store/body.js';
import type { CampaignWriter, FeedHead, Notice } from '../store/store.js';

/** A write of up to this many changes and characters travels in the push's reply and on the sockets. */
export const SMALL_WRITE = { changes: 16, characters: 16_000 };

export interface StoredWrite {
  /** A page for every feed of the campaign, with the changes that this write added to it. */
  readonly pages: readonly Page[];
  readonly changesRights: boolean;
}

/** Stores admitted changes, and notifies the sockets that they affect. */
export async function storeChanges(
  campaign: CampaignWriter,
  changes: readonly Change[],
  now: number,
): Promise<StoredWrite> {
  // A roll stamped in the future would stay on top of the log, so its sort time is reset to the present.
  const limit = now + CLOCK_TOLERANCE;
  const rolls = changes.filter(({ entity }) => entity === ROLL_LOG);
  const feeds = rolls.length > 0 ? await campaign.feeds() : [];
  if (feeds.some(({ feed, highestStamp }) => isRollFeed(feed) && highestStamp > limit))
    await campaign.retimeFutureRolls(limit, now - CLOCK_TOLERANCE);
  await campaign.append(changes);
  if (rolls.some(({ stamp }) => stamp > limit)) await campaign.retimeFutureRolls(limit, now);

  const changed = new Set(
    changes.flatMap((change) => (typeOf(change)?.changesRights?.(change) ? change.entity : [])),
  );
  // An onlooker's event stream is not in the audience of its own token's revocation.
  const revoked = changes.filter((change) => kindOf(change) === 'token' && altersAccess(change));
  const audiences = new Set(changes.map(({ audience }) => audience));
  const pages = pagesOf(await campaign.feeds(), changes);
  campaign.notify([
    ...[...changed, ...revoked.map(({ entity }) => entity)].map((id): Notice => ({ changed: id })),
    ...[...audiences].map((audience) => noticeFor(audience, pages)),
  ]);
  return { pages, changesRights: changed.size > 0 };
}

/** Only the size of this audience's part counts. Otherwise a hint would reveal that the write had a large secret part. */
function noticeFor(audience: Audience, pages: readonly Page[]): Notice {
  const own = pages.filter(({ feed, changes }) => changes.length > 0 && audienceOf(feed) === audience);
  if (!isSmall(own)) return { audience };
  return { audience, appended: own.map(({ feed, low, high, digest }) => ({ feed, low, high, digest })) };
}

export function isSmall(pages: readonly Page[]): boolean {
  const changes = pages.flatMap((page) => page.changes.slice(0, SMALL_WRITE.changes + 1));
  return (
    changes.length <= SMALL_WRITE.changes &&
    changes.reduce((sum, change) => sum + bodyOf(change).length, 0) <= SMALL_WRITE.characters
  );
}

/** Main feeds come first, as in a pull, so that a device has a character before that character's roll. */
function pagesOf(heads: readonly FeedHead[], appended: readonly Change[]): Page[] {
  const added = byFeed(appended);
  return heads
    .map(({ feed, head, digest }) => {
      const changes = added.get(feed) ?? [];
      return { feed, low: head - changes.length, high: head, changes, head, digest };
    })
    .sort((a, b) => Number(isRollFeed(a.feed)) - Number(isRollFeed(b.feed)));
}
