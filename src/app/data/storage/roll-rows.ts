import { loggedRollOf, type LoggedRoll } from '../../../domain/campaign/rolls/logged-roll.js';
import type { RollRecord } from '../../../domain/campaign/rolls/roll-kind.js';
import type { Change } from '../../../domain/changes/change.js';
import type { RollRow } from './rows.js';

export interface LogEntry extends LoggedRoll {
  /** The server refused it, so nobody else has it. */
  readonly refused: boolean;
}

/** Text that sorts later times first. */
export function inverted(time: number): string {
  return `${Number.MAX_SAFE_INTEGER - Math.max(0, time)}`.padStart(16, '0');
}

/** The time that gives a roll its place in this device's log. */
export function logTimeOf({ age }: RollRow): number {
  return Number.MAX_SAFE_INTEGER - Number(age.slice(0, 16));
}

/** The roll is placed by its stamp, and no lower than `earliest`. */
export function rollFieldsOf(change: Change, earliest = 0): Pick<RollRow, 'age' | 'character' | 'wallAge'> {
  const { id, stamp } = change;
  const { character, at = stamp }: Partial<RollRecord> = loggedRollOf(change)?.record ?? {};
  return {
    age: inverted(Math.max(stamp, earliest)) + id,
    character: character?.id ?? '',
    wallAge: inverted(at) + id,
  };
}

// A row that has not changed keeps its entry, so the screen does not draw it again.
const entries = new WeakMap<RollRow, LogEntry[]>();

/** No entry comes back for a row that this version cannot read. */
export function entriesOf(row: RollRow): LogEntry[] {
  const logged = entries.has(row) ? undefined : loggedRollOf(row.change);
  if (logged) entries.set(row, [{ ...logged, refused: row.status === 'refused' }]);
  return entries.get(row) ?? [];
}

/** The first rows of both lists by a key. Of two with one id, the incoming one is kept. */
export function merged(
  rows: readonly RollRow[],
  incoming: readonly RollRow[],
  key: 'age' | 'wallAge',
  limit: number,
): RollRow[] {
  const byId = new Map([...rows, ...incoming].map((row) => [row.id, row]));
  return [...byId.values()].sort((a, b) => (a[key] < b[key] ? -1 : 1)).slice(0, limit);
}
