import { canRead, privateAudienceOf } from '../../src/domain/changes/audience.js';
import { answeringCall } from '../../src/domain/campaign/rolls/call-queries.js';
import type { CampaignState } from '../../src/domain/changes/campaign-state.js';
import type { Change } from '../../src/domain/changes/change.js';
import { existing, type Command } from '../../src/domain/changes/command.js';
import { logRoll, usualVisibility, type RollRequest } from '../../src/domain/campaign/workflows/log-roll.js';
import { readFormula } from '../../src/domain/campaign/sheet/formula.js';
import { canonicalJson, hashText } from '../../src/domain/changes/hash.js';
import { loggedRollOf, type LoggedRoll } from '../../src/domain/campaign/rolls/logged-roll.js';
import { unwrap } from '../../src/domain/result.js';
import { adjustRoll } from '../../src/domain/rulesets/adjust.js';
import { parseDice } from '../../src/domain/rulesets/define.js';
import { rollWithFaces } from '../../src/domain/rulesets/real-dice.js';
import { rollWith } from '../../src/domain/rulesets/roll.js';
import type { LogRow } from '../store/store.js';
import { RequestError } from '../sync/request-error.js';
import type { RollBody } from './shapes/rolls.js';
import type { ApiRequest, WritingApiRequest } from './api-requests.js';

/** With a key that this token has used before, it gives that roll and makes no other. */
export async function rollOnce(caller: WritingApiRequest, body: RollBody, key?: string): Promise<LoggedRoll> {
  const receiptKey = key === undefined ? undefined : hashText(`${caller.via} ${key}`);
  const fingerprint = hashText(canonicalJson(body));
  const receipt = receiptKey && (await caller.rows.receipt(receiptKey));
  if (receipt && receipt.request !== fingerprint)
    throw new RequestError(409, 'idempotency-conflict', 'That Idempotency-Key was used for another request.');
  if (receipt) return findRoll(caller, receipt.change);

  const made = (await caller.run(rolling(body)))[0] as Change;
  if (receiptKey) await caller.rows.keepReceipt(receiptKey, { request: fingerprint, change: made.id });
  return loggedRollOf(made) as LoggedRoll;
}

function rolling({ faces, ...body }: RollBody): Command {
  return (context) => {
    const request = answeringCall(context.state, context.actor, requestOf(context.state, body));
    return faces
      ? logRoll(request, unwrap(rollWithFaces(request.definition, faces)), 'entered')(context)
      : logRoll(request, rollWith(request.definition, context.random), 'server')(context);
  };
}

function requestOf(state: CampaignState, body: RollBody): RollRequest {
  const campaign = existing(state, 'campaign', state.id);
  const skill = body.skillId === undefined ? undefined : existing(state, 'skill', body.skillId);
  const characterId = skill?.character ?? body.characterId;
  const character = characterId === undefined ? undefined : existing(state, 'character', characterId);
  const dice = skill
    ? readFormula(campaign, skill.formula)
    : parseDice(body.expression ?? '', campaign.ruleset);
  const definition = unwrap(adjustRoll(unwrap(dice), body.adjustments ?? {}));
  return { definition, skill, character, visibility: body.visibility ?? usualVisibility(character) };
}

export async function findRoll(caller: ApiRequest, id: string): Promise<LoggedRoll> {
  const roll = loggedRollOf(await readableRoll(caller, id));
  if (roll) return roll;
  throw noSuchRoll();
}

/** A roll that only a later version can read is left out of its page, and still counts for `next`. */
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
