import { canRead, type Actor } from '../../src/domain/changes/audience.js';
import type { Change } from '../../src/domain/changes/change.js';
import { audienceOf, EMPTY_DIGEST, isRollFeed, type Feed } from '../../src/sync/feed.js';
import {
  CHANGES_PER_PULL,
  MAX_BATCH_CHARS,
  type FeedRange,
  type Page,
  type PullRequest,
} from '../../src/sync/wire.js';
import type { CampaignReader, FeedHead } from '../store/store.js';

/** Up to this many changes are read directly, without first querying their sizes. */
const MAX_READ_WITHOUT_SIZES = 4;

/** One page of each feed that the reader may see, up to the `known` heads. Main feeds come before rolls. */
export async function readPages(
  campaign: CampaignReader,
  known: readonly FeedHead[],
  reader: Actor,
  { cursors, room: asked = MAX_BATCH_CHARS }: PullRequest,
): Promise<Page[]> {
  const heads = new Map(known.map((head) => [head.feed, head]));
  const held = new Map(cursors.map((cursor) => [cursor.feed, cursor]));
  // A feed that only the device has gets an empty page, which tells the device that the server lost it.
  const feeds = [...new Set([...heads.keys(), ...held.keys()])].filter((feed) =>
    canRead(reader, audienceOf(feed)),
  );
  const isCurrent = (feed: Feed): number => Number(held.get(feed)?.high === heads.get(feed)?.head);
  // Within main feeds and within roll feeds, those with new changes go before those with only backfill.
  feeds.sort(
    (a, b) =>
      Number(isRollFeed(a)) - Number(isRollFeed(b)) || isCurrent(a) - isCurrent(b) || (a < b ? -1 : 1),
  );

  const pages: Page[] = [];
  const room = { changes: CHANGES_PER_PULL, characters: Math.min(asked, MAX_BATCH_CHARS) };
  for (const feed of feeds) {
    const { head, digest } = heads.get(feed) ?? { head: 0, digest: EMPTY_DIGEST };
    const start = isRollFeed(feed) ? head : 0;
    const cursor = held.get(feed) ?? { feed, low: start, high: start };
    const [low, changes] = await nextChanges(campaign, cursor, head, room);
    pages.push({ feed, low, high: low + changes.length, changes, head, digest });
  }
  return pages;
}

interface PageBudget {
  changes: number;
  characters: number;
}

/** Reads forwards to the head first, then backwards through history. Subtracts what it reads from `room`. */
export async function nextChanges(
  campaign: CampaignReader,
  { feed, low, high }: FeedRange,
  head: number,
  room: PageBudget,
): Promise<[above: number, changes: Change[]]> {
  const read = async (above: number, count: number): Promise<[number, Change[]]> => [
    above,
    count > 0 ? await campaign.page(feed, above, above + count) : [],
  ];
  if (high < head) {
    const wanted = Math.min(head - high, room.changes);
    if (wanted > MAX_READ_WITHOUT_SIZES)
      return read(high, fitting(await campaign.sizes(feed, high, high + wanted), room));
    const [, added] = await read(high, wanted);
    const sizes = added.map((change) => JSON.stringify(change).length);
    return [high, added.slice(0, fitting(sizes, room))];
  }
  if (high > head || low > high || low === 0) return [head, []];
  const count = fitting((await campaign.sizes(feed, low - room.changes, low)).reverse(), room);
  return read(low - count, count);
}

function fitting(sizes: readonly number[], room: PageBudget): number {
  let count = 0;
  while (count < sizes.length && room.characters > 0) room.characters -= sizes[count++] as number;
  room.changes -= count;
  return count;
}
