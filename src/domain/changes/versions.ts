import { payloadUpgrades, type PayloadUpgrade } from '../../../migrations/changes/index.js';
import { fail, ok, type Result } from '../result.js';
import type { Change } from './change.js';
import { payloadSchemas, type ChangeType, type ParsedChange } from '../campaign/payloads.js';

export function currentVersion(type: string): number {
  return 1 + payloadUpgrades.filter((step) => step.type === type).length;
}

/** Upgrades a change's payload to today's version and checks its shape. */
export function readChange(
  change: Change,
  upgrades: readonly PayloadUpgrade[] = payloadUpgrades,
): Result<ParsedChange> {
  const steps = upgrades.filter((step) => step.type === change.type);
  const type = (steps.at(-1)?.becomes ?? change.type) as ChangeType;
  if (!Object.hasOwn(payloadSchemas, type) || change.version > steps.length + 1) {
    return fail('newer-change', 'This change needs a newer version of Tableside.');
  }
  const upgraded = steps
    .slice(change.version - 1)
    .reduce((payload, step) => step.upgrade(payload), change.payload);
  const parsed = payloadSchemas[type].safeParse(upgraded);
  if (parsed.success) return ok({ type, payload: parsed.data } as ParsedChange);
  const fields = parsed.error.issues.map(({ path }) => String(path[0] ?? 'fields'));
  return fail('invalid-change', `This ${type} change has invalid ${[...new Set(fields)].join(', ')}.`);
}

export function isFromLaterVersion(change: Change): boolean {
  const read = readChange(change);
  return !read.ok && read.error.code === 'newer-change';
}
