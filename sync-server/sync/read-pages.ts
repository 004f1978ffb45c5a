import { canRead, type Actor } from '../../src/domain/campaign/audience.js';
import { audienceOf, EMPTY_DIGEST, isRollFeed, type Feed } from '../../src/sync/feed.js';
import { MOST_ROOM, type FeedRange, type Page, type PullRequest } from '../../src/sync/wire.js';
import type { CampaignReader } from '../store/store.js';

export const CHANGES_PER_PULL = 500;

/** One page of every feed that the reader may see. Sheets and turns come before rolls. */
export async function readPages(
  campaign: CampaignReader,
  reader: Actor,
  { cursors, room: asked = MOST_ROOM }: PullRequest,
): Promise<Page[]> {
  const heads = new Map((await campaign.feeds()).map((head) => [head.feed, head]));
  const held = new Map(cursors.map((cursor) => [cursor.feed, cursor]));
  // A feed that only the device knows gets an empty page, from which it learns that the server lost it.
  const feeds = [...new Set([...heads.keys(), ...held.keys()])].filter((feed) =>
    canRead(reader, audienceOf(feed)),
  );
  const isCurrent = (feed: Feed): number => Number(held.get(feed)?.high === heads.get(feed)?.head);
  // History waits until every feed has its news.
  feeds.sort(
    (a, b) =>
      Number(isRollFeed(a)) - Number(isRollFeed(b)) || isCurrent(a) - isCurrent(b) || (a < b ? -1 : 1),
  );

  const pages: Page[] = [];
  const room = { changes: CHANGES_PER_PULL, characters: Math.min(asked, MOST_ROOM) };
  for (const feed of feeds) {
    const { head, digest } = heads.get(feed) ?? { head: 0, digest: EMPTY_DIGEST };
    const start = isRollFeed(feed) ? head : 0;
    const [low, high] = await nextRange(
      campaign,
      held.get(feed) ?? { feed, low: start, high: start },
      head,
      room,
    );
    pages.push({
      feed,
      low,
      high,
      changes: high > low ? await campaign.page(feed, low, high) : [],
      head,
      digest,
    });
  }
  return pages;
}

interface Room {
  changes: number;
  characters: number;
}

/** Forwards to the head first, and then backwards through history. Takes from the room what it uses. */
async function nextRange(
  campaign: CampaignReader,
  { feed, low, high }: FeedRange,
  head: number,
  room: Room,
): Promise<[low: number, high: number]> {
  if (high < head) return [high, high + fitting(await campaign.sizes(feed, high, high + room.changes), room)];
  if (high > head || low > high || low === 0) return [head, head];
  const older = await campaign.sizes(feed, low - room.changes, low);
  return [low - fitting(older.reverse(), room), low];
}

function fitting(sizes: readonly number[], room: Room): number {
  let count = 0;
  while (count < sizes.length && room.characters > 0) room.characters -= sizes[count++] as number;
  room.changes -= count;
  return count;
}
