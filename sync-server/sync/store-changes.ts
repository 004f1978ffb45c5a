import { typeOf } from '../../src/domain/campaign/kinds.js';
import { ROLL_LOG, type Change } from '../../src/domain/changes/change.js';
import { CLOCK_TOLERANCE } from '../../src/domain/changes/stamp.js';
import { isRollFeed } from '../../src/sync/feed.js';
import type { CampaignWriter, Notice } from '../store/store.js';

/** Stores admitted changes, and notifies the sockets that they affect. */
export async function storeChanges(
  campaign: CampaignWriter,
  changes: readonly Change[],
  now: number,
): Promise<void> {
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
  const audiences = new Set(changes.map(({ audience }) => audience));
  campaign.notify([
    ...[...changed].map((id): Notice => ({ changed: id })),
    ...[...audiences].map((audience) => ({ audience })),
  ]);
}
