import * as z from 'zod/mini';

/** Of several changes to one entity with the same key, as when two GMs apply one hit, only the first counts. */
export const idempotencyKey = z.optional(z.string().check(z.maxLength(40)));

/** Far more hits than one creature takes while two devices are apart. */
const KEYS_KEPT = 200;

export interface KeyMemory {
  /** The latest idempotency keys that have been counted. */
  readonly keys?: readonly string[];
}

/** Returns `apply(value)` with the key remembered, or `value` itself if the key has been counted before. */
export function applyOnce<T extends KeyMemory>(value: T, key: string | undefined, apply: (value: T) => T): T {
  if (key === undefined) return apply(value);
  const { keys = [] } = value;
  return keys.includes(key) ? value : { ...apply(value), keys: [...keys, key].slice(-KEYS_KEPT) };
}
