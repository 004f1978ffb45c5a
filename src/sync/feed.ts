import * as z from 'zod/mini';
import { audienceSchema, type Audience } from '../domain/changes/audience.js';
import { ROLL_LOG, type Change } from '../domain/changes/change.js';
import { HASH_LENGTH } from '../domain/changes/hash.js';

/**
 * One stream as one audience sees it. The server numbers each feed on its own, from 1 and without gaps,
 * so no number tells of a change that its reader may not see.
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

export function audienceOf(feed: string): Audience {
  return feed.slice(feed.indexOf('/') + 1) as Audience;
}

export function isRollFeed(feed: Feed): boolean {
  return feed.startsWith('rolls/');
}

export const EMPTY_DIGEST = '0'.repeat(HASH_LENGTH);

/** The XOR of all ids, which does not depend on their order and grows one change at a time. */
export function addToDigest(digest: string, changes: readonly Pick<Change, 'id'>[]): string {
  const sum = changes.reduce((total, { id }) => total ^ BigInt(`0x${id}`), BigInt(`0x${digest}`));
  return sum.toString(16).padStart(HASH_LENGTH, '0');
}
