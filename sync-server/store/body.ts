import type { Change } from '../../src/domain/changes/change.js';

const bodies = new WeakMap<Change, string>();

/** A change as it is stored. It is measured before that, and written out only once. */
export function bodyOf(change: Change): string {
  const body = bodies.get(change) ?? JSON.stringify(change);
  bodies.set(change, body);
  return body;
}
