import { loggedRollOf, type LoggedRoll } from '../../src/domain/campaign/rolls/logged-roll.js';
import { rollOnServer } from '../../src/domain/campaign/workflows/roll-on-server.js';
import { canRead, privateAudienceOf } from '../../src/domain/changes/audience.js';
import type { Change } from '../../src/domain/changes/change.js';
import type { LogRow } from '../store/store.js';
import { RequestError } from '../sync/request-error.js';
import type { ApiRequest, WritingApiRequest } from './api-requests.js';
import { arrivalsAfter, cursorOf, INVALID_CURSOR, latestCursor } from './log-cursor.js';
import { writeOnce } from './receipts.js';
import type { RollBody } from './shapes/rolls.js';

interface LogPage {
  readonly rolls: LoggedRoll[];
  /** Null on the last page. */
  readonly next: string | null;
  readonly cursor?: string;
}

/** Rolls idempotently: if the caller has used `key` before, returns the earlier roll. */
export async function rollOnce(caller: WritingApiRequest, body: RollBody, key?: string): Promise<LoggedRoll> {
  const id = await writeOnce(caller, key, body, async () => {
    const followUp = body.followUp && {
      ...body.followUp,
      roll: await findRoll(caller, body.followUp.rollId),
    };
    return ((await caller.run(rollOnServer({ ...body, followUp })))[0] as Change).id;
  });
  return findRoll(caller, id);
}

export async function findRoll(caller: ApiRequest, id: string): Promise<LoggedRoll> {
  const roll = loggedRollOf(await readableRoll(caller, id));
  if (roll) return roll;
  throw noSuchRoll();
}

/** A roll in a newer format is omitted from the page, but still counts towards `limit` and `next`. */
export async function pageOfLog(caller: ApiRequest, limit: number, before?: string): Promise<LogPage> {
  const { actor, rows } = caller;
  const last = before === undefined ? undefined : await readableRoll(caller, before);
  const audiences = actor.role === 'gm' ? [undefined] : (['all', privateAudienceOf(actor)] as const);
  const found: LogRow[] = [];
  for (const audience of audiences) found.push(...(await rows.latestRolls(limit + 1, audience, last)));
  found.sort((a, b) => b.time - a.time || (a.change.id < b.change.id ? -1 : 1));
  const page = found.slice(0, limit).map(({ change }) => change);
  return {
    rolls: page.flatMap((change) => loggedRollOf(change) ?? []),
    next: found.length > limit ? (page.at(-1) as Change).id : null,
  };
}

/** The rolls that reached the server after the cursor, in that order. Strikes count towards `limit`. */
export async function pageOfArrivals(caller: ApiRequest, limit: number, after: string): Promise<LogPage> {
  if (after === 'now') return { rolls: [], next: null, cursor: await latestCursor(caller) };
  const found = await arrivalsAfter(caller, after, limit + 1);
  if (!found) throw new RequestError(409, INVALID_CURSOR.code, INVALID_CURSOR.message);
  const page = found.slice(0, limit);
  const cursor = page.map(cursorOf).at(-1) ?? after;
  return {
    rolls: page.flatMap(({ change }) => loggedRollOf(change) ?? []),
    next: found.length > limit ? cursor : null,
    cursor,
  };
}

async function readableRoll({ rows, actor }: ApiRequest, id: string): Promise<Change> {
  const change = await rows.roll(id);
  if (change && canRead(actor, change.audience)) return change;
  throw noSuchRoll();
}

function noSuchRoll(): RequestError {
  return new RequestError(404, 'not-found', 'That roll is not in the log.');
}
