import { canonicalJson } from '../../domain/changes/hash.js';

/** Only the fields that were edited, since someone else may have changed the others while a form was open. */
export function changedFields<Fields extends object>(
  opened: Fields | undefined,
  now: Fields,
): Partial<Fields> {
  const before = new Map(Object.entries(opened ?? {}));
  const changed = Object.entries(now).filter(
    ([key, value]) => canonicalJson(value) !== canonicalJson(before.get(key)),
  );
  return Object.fromEntries(changed) as Partial<Fields>;
}
