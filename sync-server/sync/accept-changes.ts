import type { Actor } from '../../src/domain/campaign/audience.js';
import { changeSchema, refuseUnsound, type Change } from '../../src/domain/campaign/change.js';
import type { Answer } from '../../src/sync/wire.js';
import type { CampaignWriter } from '../store/store.js';
import { Ledger } from './ledger.js';

export interface Acceptance {
  readonly answers: Answer[];
  readonly appended: Change[];
}

/** Judges each change in turn and stores those that are new and admitted. */
export async function acceptChanges(
  campaign: CampaignWriter,
  actor: Actor,
  offered: readonly { id: string }[],
): Promise<Acceptance> {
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
    await ledger.add(change);
    known.add(change.id);
    appended.push(change);
    return { status: 'stored' };
  };

  const answers: Answer[] = [];
  for (const candidate of offered) answers.push({ id: candidate.id, ...(await answer(candidate)) });
  await campaign.append(appended);
  return { answers, appended };
}
