import { requireThat, type Admission } from './admission.js';
import type { Actor } from './audience.js';
import { hashText } from './hash.js';

/** A key that gives nothing away about what it is made from, so that it can stand in a public change. */
export function keyFrom(...parts: readonly string[]): string {
  return hashText(parts.join(' ')).slice(0, 12);
}

/** A player's idempotency keys have a prefix, so that none can use up the key of a hit before a GM applies it. */
export function keyPrefixOf({ role }: Actor): string {
  return role === 'gm' ? '' : 'player ';
}

export function requireOwnKey({ actor }: Admission, key: string | undefined): void {
  requireThat(key?.startsWith(keyPrefixOf(actor)) ?? true, 'Only a GM can apply an attack.');
}
