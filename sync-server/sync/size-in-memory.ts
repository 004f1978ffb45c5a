/** V8 keeps an object with more properties than this as a hash table, with the keys as strings of their own. */
const MOST_FAST_PROPERTIES = 100;

/**
 * Estimates the heap bytes that parsed JSON takes. Text length is a poor estimate, since an object with
 * thousands of short keys takes ten times as much.
 */
export function sizeInMemory(value: unknown): number {
  if (typeof value === 'string') return 24 + 2 * value.length;
  if (typeof value !== 'object' || value === null) return 8;
  if (Array.isArray(value)) return value.reduce((sum: number, each) => sum + 8 + sizeInMemory(each), 32);
  const keys = Object.keys(value);
  const perProperty = keys.length > MOST_FAST_PROPERTIES ? 96 : 16;
  const fields = value as Record<string, unknown>;
  return keys.reduce((sum, key) => sum + perProperty + key.length + sizeInMemory(fields[key]), 32);
}
