import type { Change } from './change.js';
import type { RollRecord, Visibility } from './commands/rolls.js';
import { readChange } from './read-change.js';

export interface LoggedRoll {
  readonly id: string;
  readonly author: string;
  readonly visibility: Visibility;
  readonly record: RollRecord;
}

/** Nothing comes back for a change in the log that this version cannot read. */
export function loggedRollOf(change: Change): LoggedRoll | undefined {
  const read = readChange(change);
  if (!read.ok || read.value.type !== 'roll.made') return undefined;
  const visibility = change.audience === 'all' ? 'public' : 'private';
  return { id: change.id, author: change.author, visibility, record: read.value.payload };
}
