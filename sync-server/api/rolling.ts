import { canRead, privateAudienceOf } from '../../src/domain/changes/audience.js';
import { answeringCall } from '../../src/domain/campaign/rolls/call-queries.js';
import type { CampaignState } from '../../src/domain/changes/campaign-state.js';
import type { Change } from '../../src/domain/changes/change.js';
import { existing, type Command } from '../../src/domain/changes/command.js';
import { logRoll, usualVisibility, type RollOrder } from '../../src/domain/campaign/workflows/log-roll.js';
import { readFormula } from '../../src/domain/campaign/sheet/formula.js';
import { canonicalJson, hashText } from '../../src/domain/changes/hash.js';
import { loggedRollOf, type LoggedRoll } from '../../src/domain/campaign/rolls/logged-roll.js';
import { orAbandon } from '../../src/domain/result.js';
import { adjustRoll } from '../../src/domain/rulesets/adjust.js';
import { parseDice } from '../../src/domain/rulesets/define.js';
import { rollWithFaces } from '../../src/domain/rulesets/real-dice.js';
import { rollWith } from '../../src/domain/rulesets/roll.js';
import type { LogRow } from '../store/store.js';
import { RequestError } from '../sync/request-error.js';
import type { RollRequest } from './shapes/rolls.js';
import type { Visit, WritingVisit } from './api-requests.js';

/** With a key that this token has used before, it gives that roll and makes no other. */
export async function rollOnce(visit: WritingVisit, request: RollRequest, key?: string): Promise<LoggedRoll> {
  const receiptKey = key === undefined ? undefined : hashText(`${visit.via} ${key}`);
  const fingerprint = hashText(canonicalJson(request));
  const receipt = receiptKey && (await visit.rows.receipt(receiptKey));
  if (receipt && receipt.request !== fingerprint)
    throw new RequestError(409, 'idempotency-conflict', 'That Idempotency-Key was used for another request.');
  if (receipt) return findRoll(visit, receipt.change);

  const made = (await visit.run(rolling(request)))[0] as Change;
  if (receiptKey) await visit.rows.keepReceipt(receiptKey, { request: fingerprint, change: made.id });
  return loggedRollOf(made) as LoggedRoll;
}

function rolling({ faces, ...request }: RollRequest): Command {
  return (scene) => {
    const order = answeringCall(scene.state, scene.actor, orderOf(scene.state, request));
    return faces
      ? logRoll(order, orAbandon(rollWithFaces(order.definition, faces)), 'entered')(scene)
      : logRoll(order, rollWith(order.definition, scene.random), 'server')(scene);
  };
}

function orderOf(state: CampaignState, request: RollRequest): RollOrder {
  const campaign = existing(state, 'campaign', state.id);
  const skill = request.skillId === undefined ? undefined : existing(state, 'skill', request.skillId);
  const characterId = skill?.character ?? request.characterId;
  const character = characterId === undefined ? undefined : existing(state, 'character', characterId);
  const dice = skill
    ? readFormula(campaign, skill.formula)
    : parseDice(request.expression ?? '', campaign.ruleset);
  const definition = orAbandon(adjustRoll(orAbandon(dice), request.adjustments ?? {}));
  return { definition, skill, character, visibility: request.visibility ?? usualVisibility(character) };
}

export async function findRoll(visit: Visit, id: string): Promise<LoggedRoll> {
  const roll = loggedRollOf(await readableRoll(visit, id));
  if (roll) return roll;
  throw noSuchRoll();
}

/** A roll that only a later version can read is left out of its page, and still counts for `next`. */
export async function pageOfLog(
  visit: Visit,
  limit: number,
  before?: string,
): Promise<{ rolls: LoggedRoll[]; next: string | null }> {
  const { actor, rows } = visit;
  const last = before === undefined ? undefined : await readableRoll(visit, before);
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

async function readableRoll({ rows, actor }: Visit, id: string): Promise<Change> {
  const change = await rows.roll(id);
  if (change && canRead(actor, change.audience)) return change;
  throw noSuchRoll();
}

function noSuchRoll(): RequestError {
  return new RequestError(404, 'not-found', 'That roll is not in the log.');
}
