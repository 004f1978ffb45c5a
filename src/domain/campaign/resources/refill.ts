import type { Draft } from '../../changes/command.js';
import type { Occasion } from '../../occasion.js';
import type { Refill } from '../../rulesets/play-rules.js';
import type { Resource } from './resource-kind.js';

/** Half is rounded down, and is at least one. */
export function refillDraft(
  { id, audience, maximum }: Resource,
  { when, amount }: Refill,
  occasion: Occasion,
): Draft {
  const given = amount === 'half' ? Math.max(1, Math.floor((maximum ?? 0) / 2)) : amount;
  return { entity: id, audience, type: 'resource.refilled', payload: { when, amount: given, occasion } };
}

export function isFull({ maximum, spent = 0 }: Resource): boolean {
  return maximum !== null && spent === 0;
}
