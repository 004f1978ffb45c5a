import { canRead, privateAudienceOf, type Actor } from '../../src/domain/changes/audience.js';
import type { Feed } from '../../src/sync/feed.js';
import type { Arrival } from '../store/store.js';
import type { ApiRequest } from './api-requests.js';

// A cursor names the last roll or strike that its reader got, and never that one's arrival number: the
// numbers count secret rolls too, so a gap in them would give those away.

const START = 'start';
const CURSOR = /^(start|[0-9a-f]{40})\.([\w-]*)$/;

export const INVALID_CURSOR = {
  code: 'invalid-cursor',
  message: 'The server does not know that position, as after a loss of data. Read the log again.',
};

export function cursorOf({ change, key }: Arrival): string {
  return `${change.id}.${key}`;
}

/** The cursor after everything that the caller can read now. */
export async function latestCursor({ rows: { arrivals }, actor }: ApiRequest): Promise<string> {
  const latest = await arrivals.latest(feedsOf(actor));
  return latest ? cursorOf(latest) : `${START}.${await arrivals.startKey()}`;
}

/** The rolls and strikes that arrived after the cursor. Undefined if this database never gave that cursor. */
export async function arrivalsAfter(
  caller: ApiRequest,
  cursor: string,
  limit: number,
): Promise<Arrival[] | undefined> {
  const number = await arrivalNumberOf(caller, cursor);
  return number === undefined ? undefined : caller.rows.arrivals.after(number, limit, feedsOf(caller.actor));
}

async function arrivalNumberOf(
  { rows: { arrivals }, actor }: ApiRequest,
  cursor: string,
): Promise<number | undefined> {
  const [, id, key] = CURSOR.exec(cursor) ?? [];
  if (id === undefined) return undefined;
  if (id === START) return key === (await arrivals.startKey()) ? 0 : undefined;
  const found = await arrivals.find(id);
  return found && found.key === key && canRead(actor, found.change.audience) ? found.number : undefined;
}

/** Undefined for a GM, who reads every feed. */
function feedsOf(reader: Actor): Feed[] | undefined {
  if (reader.role === 'gm') return undefined;
  return (['all', privateAudienceOf(reader)] as const).flatMap((audience): Feed[] => [
    `rolls/${audience}`,
    `main/${audience}`,
  ]);
}
