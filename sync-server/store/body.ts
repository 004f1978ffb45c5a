import { hashedTextOf, type Change } from '../../src/domain/changes/change.js';

const bodies = new WeakMap<Change, string>();

/** A change's JSON as stored. Memoized, since the quota measures it before the store writes it. */
export function bodyOf(change: Change): string {
  const body = bodies.get(change) ?? `{"id":"${change.id}",${hashedTextOf(change).slice(1)}`;
  bodies.set(change, body);
  return body;
}
