import { payloadUpgrades, type PayloadUpgrade } from '../../../migrations/changes/index.js';
import { fail, ok, type Result } from '../result.js';
import type { ChangeTypeDefinition, ParsedChange } from './change-type.js';
import type { Change } from './change.js';

type Types = Readonly<Record<string, ChangeTypeDefinition>>;

export function currentVersion(type: string): number {
  return 1 + payloadUpgrades.filter((step) => step.type === type).length;
}

/** The name that a type has today. A few were renamed by an upgrade. */
export function currentTypeOf(type: string, upgrades = payloadUpgrades): string {
  return upgrades.findLast((step) => step.type === type)?.becomes ?? type;
}

const NEWER_CHANGE = fail('newer-change', 'This change needs a newer version of Tableside.');

/** Whether the change has a type, or a version of its type, that this app does not know. */
export function isNewerChange(change: Change, types: Types, upgrades = payloadUpgrades): boolean {
  const steps = upgrades.filter((step) => step.type === change.type);
  return !types[currentTypeOf(change.type, steps)]?.payload || change.version > steps.length + 1;
}

/** Upgrades a change's payload to today's version, and checks it against its schema among `types`. */
export function parseChange(
  change: Change,
  types: Types,
  upgrades: readonly PayloadUpgrade[] = payloadUpgrades,
): Result<ParsedChange> {
  const steps = upgrades.filter((step) => step.type === change.type);
  const type = currentTypeOf(change.type, steps);
  const schema = types[type]?.payload;
  if (!schema || isNewerChange(change, types, steps)) return NEWER_CHANGE;
  const upgraded = steps
    .slice(change.version - 1)
    .reduce((payload, step) => step.upgrade(payload), change.payload);
  const parsed = schema.safeParse(upgraded);
  if (parsed.success) return ok({ type, payload: parsed.data } as ParsedChange);
  const fields = parsed.error.issues.map(({ path }) => String(path[0] ?? 'fields'));
  return fail('invalid-change', `This ${type} change has invalid ${[...new Set(fields)].join(', ')}.`);
}
