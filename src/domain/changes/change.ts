import { utf8ToBytes } from '@noble/hashes/utils.js';
import * as z from 'zod/mini';
import { fail, type Failure } from '../result.js';
import { audienceSchema } from './audience.js';
import { canonicalJson, hashText } from './hash.js';

export const MAX_CHANGE_BYTES = 256 * 1024;
const MAX_NESTING = 8;

/** The entity id shared by all rolls. The roll log syncs as a separate stream. */
export const ROLL_LOG = 'log';

export const hashSchema = z.string().check(z.regex(/^[0-9a-f]{40}$/));
export const idSchema = z.string().check(z.regex(/^[\w-]{1,40}$/));

/**
 * These fields must never change between versions, since all of them are hashed into the id. After the id they
 * are in alphabetical order, which lets `canonicalJson` take its quick path for a parsed change.
 */
export const changeSchema = z.object({
  id: hashSchema,
  /** The id shared by all changes of one user action, which are undone together. */
  action: idSchema,
  audience: audienceSchema,
  author: idSchema,
  campaign: idSchema,
  entity: idSchema,
  // Passed through untouched, since a payload from a later version must keep its hash.
  payload: z.custom<Readonly<Record<string, unknown>>>(
    (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
  ),
  stamp: z.int().check(z.nonnegative()),
  /** `<kind of entity>.<what happened>` */
  type: z.string().check(z.regex(/^[a-zA-Z]{1,24}\.[a-z-]{1,32}$/)),
  version: z.int().check(z.positive()),
});

export type Change = Readonly<z.infer<typeof changeSchema>>;

// A device seals a change and then admits it, and the server admits one and then stores it. Writing and hashing
// the change's JSON only once saves a good part of a tap's cost, and of a push's.
let lastWritten: readonly [change: Change, text: string, hash?: string] | undefined;

export function sealChange(content: Omit<Change, 'id'>): Change {
  const text = canonicalJson(content);
  const change = { id: hashText(text), ...(JSON.parse(text) as Omit<Change, 'id'>) };
  lastWritten = [change, text, change.id];
  return change;
}

/** The text whose hash is the change's id. */
export function hashedTextOf(change: Change): string {
  if (lastWritten?.[0] !== change) {
    const { id, ...content } = change;
    lastWritten = [change, canonicalJson(content)];
  }
  return lastWritten[1];
}

/** Fails if the change is too large or too deeply nested, or if its id is not the hash of its content. */
export function checkIntegrity(change: Change): Failure | undefined {
  if (isDeeperThan(change.payload, MAX_NESTING)) {
    return fail('change-too-large', `A change can be nested at most ${MAX_NESTING} levels deep.`);
  }
  const text = hashedTextOf(change);
  // A UTF-16 code unit is at most three UTF-8 bytes, so short texts need not be encoded.
  if (3 * text.length > MAX_CHANGE_BYTES && utf8ToBytes(text).length > MAX_CHANGE_BYTES) {
    return fail('change-too-large', `That is too much to keep: the limit is ${MAX_CHANGE_BYTES / 1024} kB.`);
  }
  return (lastWritten?.[2] ?? hashText(text)) === change.id
    ? undefined
    : fail('invalid-change', 'The change does not match its id.');
}

function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (levels === 0) return true;
  if (Array.isArray(value)) return value.some((member) => isDeeperThan(member, levels - 1));
  for (const key in value) if (isDeeperThan((value as Record<string, unknown>)[key], levels - 1)) return true;
  return false;
}

/** The total order in which every device folds changes: by stamp, then by id. */
export function compareChanges(a: Pick<Change, 'stamp' | 'id'>, b: Pick<Change, 'stamp' | 'id'>): number {
  return a.stamp - b.stamp || Number(a.id > b.id) - Number(a.id < b.id);
}

export function kindOf({ type }: Pick<Change, 'type'>): string {
  return type.slice(0, type.indexOf('.'));
}

/** Identifies an action. The key includes the author, so reusing someone's action id cannot undo theirs. */
export function actionKey({ author, action }: Pick<Change, 'author' | 'action'>): string {
  return `${author} ${action}`;
}
