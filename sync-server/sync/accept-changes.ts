import type { Actor } from '../../src/domain/campaign/audience.js';
import { changeSchema, refuseUnsound, type Change } from '../../src/domain/campaign/change.js';
import { altersAccess } from '../../src/domain/campaign/rights.js';
import type { Answer } from '../../src/sync/wire.js';
import { bodyOf } from '../store/body.js';
import type { CampaignWriter } from '../store/store.js';
import { Ledger } from './ledger.js';

export const FULL = {
  code: 'campaign-full',
  message: 'This campaign has reached the server’s size limit. Ask its host to raise it.',
};

/** Judges each change in turn and stores those that are new and admitted, as far as there is `room`. */
export async function acceptChanges(
  campaign: CampaignWriter,
  actor: Actor,
  offered: readonly { id: string }[],
  room: number,
): Promise<Answer[]> {
  const ledger = new Ledger(campaign);
  const known = await campaign.known(offered.map(({ id }) => id));
  const appended: Change[] = [];

  const answer = async (candidate: { id: string }): Promise<Omit<Answer, 'id'>> => {
    const { data: change } = changeSchema.safeParse(candidate);
    if (change?.campaign !== campaign.id) {
      return {
        status: 'refused',
        error: { code: 'invalid-change', message: 'That is not a change to this campaign.' },
      };
    }
    // Without the content that hashes to it, an id must not reveal whether it is stored.
    if (known.has(change.id) && !refuseUnsound(change)) return { status: 'stored' };
    const verdict = await ledger.judge(change, actor);
    if (verdict.status !== 'admitted') return verdict;
    const { length } = bodyOf(change);
    if (length > room && !(await isTakenWhenFull(change, actor, ledger)))
      return { status: 'later', error: FULL };
    room -= length;
    await ledger.add(change);
    known.add(change.id);
    appended.push(change);
    return { status: 'stored' };
  };

  const answers: Answer[] = [];
  for (const candidate of offered) answers.push({ id: candidate.id, ...(await answer(candidate)) });
  await record(campaign, appended);
  return answers;
}

/** Whoever has filled the campaign can still be shut out. A player cannot fill it further by revoking a token again. */
async function isTakenWhenFull(change: Change, actor: Actor, ledger: Ledger): Promise<boolean> {
  return (
    altersAccess(change) && (actor.role === 'gm' || (await ledger.get('token', change.entity)) !== undefined)
  );
}

/** Stores admitted changes, and tells the sockets that they concern. */
export async function record(campaign: CampaignWriter, changes: readonly Change[]): Promise<void> {
  await campaign.append(changes);
  const audiences = new Set(changes.map(({ audience }) => audience));
  const reseated = changes.filter(
    ({ type, payload }) => /^(member|device)\.edited$/.test(type) && (payload['removed'] ?? payload['role']),
  );
  campaign.notify([
    ...reseated.map(({ entity }) => ({ changed: entity })),
    ...[...audiences].map((audience) => ({ audience })),
  ]);
}
