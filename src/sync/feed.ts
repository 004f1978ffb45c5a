import * as z from 'zod/mini';
import { audienceSchema, type Audience } from '../domain/changes/audience.js';
import { ROLL_LOG, type Change } from '../domain/changes/change.js';
import { HASH_LENGTH } from '../domain/changes/hash.js';

/**
 * The main changes or the rolls of one audience. The server numbers each feed separately, from 1 and without
 * gaps, so the numbers reveal nothing about changes that the reader may not see.
 */
export type Feed = `${'main' | 'rolls'}/${Audience}`;

export const feedSchema = z.custom<Feed>(
  (value) =>
    typeof value === 'string' &&
    /^(main|rolls)\//.test(value) &&
    audienceSchema.safeParse(audienceOf(value)).success,
);

export function feedOf({ entity, audience }: Change): Feed {
  return `${entity === ROLL_LOG ? 'rolls' : 'main'}/${audience}`;
}

/** Groups changes by feed, and keeps their order. */
export function byFeed(changes: readonly Change[]): Map<Feed, Change[]> {
  const groups = new Map<Feed, Change[]>();
  for (const change of changes) {
    const feed = feedOf(change);
    if (!groups.get(feed)?.push(change)) groups.set(feed, [change]);
  }
  return groups;
}

export function audienceOf(feed: string): Audience {
  return feed.slice(feed.indexOf('/') + 1) as Audience;
}

export function isRollFeed(feed: Feed): boolean {
  return feed.startsWith('rolls/');
}

export const EMPTY_DIGEST = '0'.repeat(HASH_LENGTH);

/** A digest is the XOR of all change ids, so it is order-independent and can be updated incrementally. */
export function addToDigest(digest: string, changes: readonly Pick<Change, 'id'>[]): string {
  const sum = changes.reduce((total, { id }) => total ^ BigInt(`0x${id}`), BigInt(`0x${digest}`));
  return sum.toString(16).padStart(HASH_LENGTH, '0');
}
