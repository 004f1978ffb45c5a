import { altersAccess } from '../../src/domain/campaign/change-traits.js';
import { isEncryptedRemoval } from '../../src/domain/campaign/roster/access-kind.js';
import { canRead, type Actor } from '../../src/domain/changes/audience.js';
import {
  changeSchema,
  checkIntegrity,
  kindOf,
  ROLL_LOG,
  type Change,
} from '../../src/domain/changes/change.js';
import type { Kind, View } from '../../src/domain/changes/entity.js';
import { audienceOf } from '../../src/sync/feed.js';
import type { Answer, PushReply } from '../../src/sync/wire.js';
import { bodyOf } from '../store/body.js';
import type { CampaignWriter } from '../store/store.js';
import { decrypt, encryptedCopyOf, removalKeyOf } from './encrypted-removals.js';
import { FULL, Quota } from './quota.js';
import { BUSY, type ReadBudget } from './read-budget.js';
import type { RequestState } from './request-state.js';
import { MEGABYTE, type SyncSettings } from './settings.js';
import { isSmall, storeChanges } from './store-changes.js';

/** Once a push has read this much history, its remaining changes get `later`, so other requests can run. */
export const MAX_SIZE_READ = 8 * MEGABYTE;

/** The largest removal that may exceed the quota. A real one is far smaller; a larger one was padded. */
const MAX_REMOVAL_SIZE = 4000;

type Outcome = Omit<Answer, 'id'>;

const STORED: Outcome = { status: 'stored' };
const invalid = (message: string): Outcome => ({
  status: 'refused',
  error: { code: 'invalid-change', message },
});
const later = (code: string, message: string): Outcome => ({ status: 'later', error: { code, message } });

export interface Push {
  readonly campaign: CampaignWriter;
  readonly requestState: RequestState;
  readonly actor: Actor;
  readonly settings: SyncSettings;
  readonly readBudget: ReadBudget;
}

/** Judges each change in turn, and stores those that are new, admitted and within the limits. */
export async function acceptChanges(push: Push, offered: readonly { id: string }[]): Promise<PushReply> {
  const { campaign, requestState, settings, readBudget, actor } = push;
  const isOverBudget = readBudget.isSpent(campaign.id, actor.id);
  const quota = await Quota.of(campaign, requestState, actor, settings.maxCampaignSize);
  const acceptance = new Acceptance(push, quota, await campaign.known(offered.map(({ id }) => id)));
  const answers: Answer[] = [];
  for (const candidate of offered) {
    const isBusy =
      (isOverBudget && !isUrgent(candidate, actor)) ||
      (answers.length > 0 && requestState.sizeRead > MAX_SIZE_READ);
    const outcome = isBusy ? later(BUSY.code, BUSY.message) : await acceptance.answer(candidate);
    answers.push({ id: candidate.id, ...outcome });
  }
  readBudget.spend(campaign.id, actor.id, requestState.sizeRead);
  const stored = await storeChanges(campaign, acceptance.appended, settings.now());
  const pages = stored.pages.filter(({ feed }) => canRead(actor, audienceOf(feed)));
  // After a change of rights the pusher may be removed, so its pull has to be authenticated anew.
  return stored.changesRights || !isSmall(pages)
    ? { answers }
    : { answers, pull: { pages, now: settings.now() } };
}

/** A roll, and a GM's removal, go through even for a member who has used up their read budget. */
function isUrgent(candidate: unknown, actor: Actor): boolean {
  const { data: change } = changeSchema.safeParse(candidate);
  return (
    change !== undefined && (change.entity === ROLL_LOG || (actor.role === 'gm' && altersAccess(change)))
  );
}

class Acceptance {
  readonly appended: Change[] = [];

  constructor(
    private readonly push: Push,
    private readonly quota: Quota,
    private readonly known: Set<string>,
  ) {}

  private get removalKey(): string {
    return removalKeyOf(this.push.settings.secret, this.push.campaign.id);
  }

  async answer(candidate: { id: string }): Promise<Outcome> {
    const { campaign, actor } = this.push;
    const { data: change } = changeSchema.safeParse(candidate);
    if (change?.campaign !== campaign.id) return invalid('That is not a change to this campaign.');
    // Check the hash too, or a forged change could be used to probe whether an id is stored.
    if (this.known.has(change.id) && !checkIntegrity(change)) return STORED;
    return isEncryptedRemoval(change) ? this.takeEncrypted(change) : this.take(change, actor);
  }

  private async take(change: Change, actor: Actor): Promise<Outcome> {
    const { requestState } = this.push;
    const verdict = await requestState.judge(change, actor);
    if (verdict.status !== 'admitted') return verdict;
    const error = await this.quota.problemWith(change);
    if (error && !(await this.isRealRemoval(change)))
      return { status: error.code === FULL.code ? 'later' : 'refused', error };
    await requestState.add(change);
    this.append(change);
    if (actor.role === 'gm' && altersAccess(change))
      await this.appendIfNew(encryptedCopyOf(change, this.removalKey));
    return STORED;
  }

  /** Only a GM's changes get encrypted, so a copy that decrypts gets GM rights, whoever sends it. */
  private async takeEncrypted(copy: Change): Promise<Outcome> {
    const change = decrypt(copy, this.removalKey);
    if (!change) return invalid('That change was not encrypted by this server.');
    const outcome = (await this.isKnown(change))
      ? STORED
      : await this.take(change, { id: change.author, role: 'gm' });
    if (outcome === STORED) await this.appendIfNew(copy);
    return outcome;
  }

  /** Whether the change really revokes access. Such a change is accepted even when the campaign is full. */
  private async isRealRemoval(change: Change): Promise<boolean> {
    if (!altersAccess(change) || bodyOf(change).length > MAX_REMOVAL_SIZE) return false;
    const { requestState } = this.push;
    const before = await requestState.view(kindOf(change) as Kind, change.entity);
    return givesAccess(before) && !givesAccess(await requestState.foldWith(change));
  }

  private async isKnown({ id }: Change): Promise<boolean> {
    return this.known.has(id) || (await this.push.campaign.known([id])).has(id);
  }

  private async appendIfNew(change: Change): Promise<void> {
    if (!(await this.isKnown(change))) this.append(change);
  }

  private append(change: Change): void {
    this.quota.count(change);
    this.known.add(change.id);
    this.appended.push(change);
  }
}

function givesAccess({ value }: View): boolean {
  const { removed, closed, deleted } = (value ?? {}) as Record<string, unknown>;
  return value !== undefined && !removed && !closed && !deleted;
}
