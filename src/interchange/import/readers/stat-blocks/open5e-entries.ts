import { importError } from '../../../limits.js';
import { at, isRecord, listAt, textAt } from './json.js';

const PARTS = new Map([
  ['api_v2.creatureaction', 'actions'],
  ['api_v2.creaturetrait', 'traits'],
]);

/** The entries of a file: a list, a page of an API's replies, or a list of either. */
export function entriesOf(file: unknown): unknown[] {
  return [file]
    .flat(2)
    .flatMap((entry) => (Array.isArray(at(entry, 'results')) ? listAt(entry, 'results') : [entry]));
}

/** Open5e's repository keeps actions and traits in files of their own. This gives them to their creatures. */
export function withFixturesJoined(entries: readonly unknown[]): unknown[] {
  const parts = new Map<string, unknown[]>();
  const others = entries.filter((entry) => {
    const part = PARTS.get(textAt(entry, 'model'));
    const key = `${part} ${textAt(entry, 'fields.parent')}`;
    if (part) (parts.get(key) ?? parts.set(key, []).get(key))?.push(at(entry, 'fields'));
    return !part;
  });
  if (others.length === 0 && parts.size > 0)
    throw importError(
      'no-creatures',
      'That has only Open5e’s actions or traits. Choose it together with Creature.json, under Bestiary → Monster library.',
    );
  return others.map((entry) => {
    const [fields, key] = [at(entry, 'fields'), textAt(entry, 'pk')];
    if (!isRecord(fields)) return entry;
    return { key, actions: parts.get(`actions ${key}`), traits: parts.get(`traits ${key}`), ...fields };
  });
}
