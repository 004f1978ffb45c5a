import { loggedRollOf, type LoggedRoll } from '../../src/domain/campaign/rolls/logged-roll.js';
import { rollOnServer } from '../../src/domain/campaign/workflows/roll-on-server.js';
import { canRead, privateAudienceOf } from '../../src/domain/changes/audience.js';
import type { Change } from '../../src/domain/changes/change.js';
import { canonicalJson, hashText } from '../../src/domain/changes/hash.js';
import type { LogRow } from '../store/store.js';
import { RequestError } from '../sync/request-error.js';
import type { ApiRequest, WritingApiRequest } from './api-requests.js';
import type { RollBody } from './shapes/rolls.js';

/** Rolls idempotently: if the caller has used `key` before, returns the earlier roll. */
export async function rollOnce(caller: WritingApiRequest, body: RollBody, key?: string): Promise<LoggedRoll> {
  const receiptKey = key === undefined ? undefined : hashText(`${caller.via} ${key}`);
  const fingerprint = hashText(canonicalJson(body));
  const receipt = receiptKey && (await caller.rows.receipt(receiptKey));
  if (receipt && receipt.request !== fingerprint)
    throw new RequestError(409, 'idempotency-conflict', 'That Idempotency-Key was used for another request.');
  if (receipt) return findRoll(caller, receipt.change);

  const followUp = body.followUp && { ...body.followUp, roll: await findRoll(caller, body.followUp.rollId) };
  const made = (await caller.run(rollOnServer({ ...body, followUp })))[0] as Change;
  if (receiptKey) await caller.rows.keepReceipt(receiptKey, { request: fingerprint, change: made.id });
  return loggedRollOf(made) as LoggedRoll;
}

export async function findRoll(caller: ApiRequest, id: string): Promise<LoggedRoll> {
  const roll = loggedRollOf(await readableRoll(caller, id));
  if (roll) return roll;
  throw noSuchRoll();
}

/** A roll in a newer format is omitted from the page, but still counts towards `limit` and `next`. */
export async function pageOfLog(
  caller: ApiRequest,
  limit: number,
  before?: string,
): Promise<{ rolls: LoggedRoll[]; next: string | null }> {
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

async function readableRoll({ rows, actor }: ApiRequest, id: string): Promise<Change> {
  const change = await rows.roll(id);
  if (change && canRead(actor, change.audience)) return change;
  throw noSuchRoll();
}

function noSuchRoll(): RequestError {
  return new RequestError(404, 'not-found', 'That roll is not in the log.');
}
