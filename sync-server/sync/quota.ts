import { isCreation } from '../../src/domain/campaign/change-traits.js';
import { definitionOf } from '../../src/domain/campaign/kinds.js';
import type { Actor } from '../../src/domain/changes/audience.js';
import { kindOf, ROLL_LOG, type Change } from '../../src/domain/changes/change.js';
import type { Kind } from '../../src/domain/changes/entity.js';
import type { Problem } from '../../src/domain/result.js';
import { feedOf, type Feed } from '../../src/sync/feed.js';
import { MAX_FEEDS } from '../../src/sync/wire.js';
import { bodyOf } from '../store/body.js';
import type { CampaignWriter, Usage } from '../store/store.js';
import { RequestError } from './request-error.js';
import type { RequestState } from './request-state.js';
import { MEGABYTE } from './settings.js';

/** The fraction of each limit that players can fill. The rest is reserved for GMs. */
const PLAYERS_PART = 0.9;

export const MAX_CREATIONS = 10_000;

/** An entity's whole history must fit in memory to be folded. */
export const MAX_HISTORY = { replayed: 32 * MEGABYTE, edited: 4 * MEGABYTE };

export const FULL = {
  code: 'campaign-full',
  message: 'This campaign has reached the server’s size limit. Ask its host to raise it.',
};
const SHARE_USED = {
  code: FULL.code,
  message:
    'You have used your share of this campaign’s size limit. Ask the server’s host to raise the limit.',
};

const limitReached = (message: string): Problem => ({ code: 'limit-reached', message });

/** Checks one member's writes in one request against the size limits, and counts the accepted ones. */
export class Quota {
  private constructor(
    private readonly requestState: RequestState,
    private readonly actor: Actor,
    private readonly limit: number,
    private size: number,
    private own: Usage,
    private readonly feeds: Set<Feed>,
  ) {}

  static async of(
    campaign: CampaignWriter,
    requestState: RequestState,
    actor: Actor,
    limit: number,
  ): Promise<Quota> {
    const size = (await campaign.summary())?.size ?? 0;
    const own = actor.role === 'gm' ? { size: 0, creations: 0 } : await campaign.usageOf(actor.id);
    return new Quota(
      requestState,
      actor,
      limit,
      size,
      own,
      new Set((await campaign.feeds()).map(({ feed }) => feed)),
    );
  }

  /** Why the change exceeds a limit, if it does. Only `campaign-full` is worth retrying later. */
  async problemWith(change: Change): Promise<Problem | undefined> {
    const { length } = bodyOf(change);
    if (this.size + length > this.limit) return FULL;
    if (!this.isWithinShare(this.own.size + length, this.size + length, this.limit)) return SHARE_USED;
    if (this.actor.role !== 'gm' && isCreation(change) && this.own.creations >= MAX_CREATIONS)
      return limitReached(
        `A player can make at most ${MAX_CREATIONS} characters, skills, strikes, links and tokens.`,
      );
    if (!this.feeds.has(feedOf(change)) && this.feeds.size >= MAX_FEEDS)
      return limitReached(`A campaign can have at most ${MAX_FEEDS} feeds.`);
    return change.entity === ROLL_LOG ? undefined : this.problemWithHistory(change, length);
  }

  count(change: Change): void {
    const { length } = bodyOf(change);
    this.size += length;
    this.own = { size: this.own.size + length, creations: this.own.creations + Number(isCreation(change)) };
    this.feeds.add(feedOf(change));
  }

  /** Counts the changes, or throws if any exceeds a limit. For the server's own all-or-nothing writes. */
  async takeAll(changes: readonly Change[]): Promise<void> {
    for (const change of changes) {
      const problem = await this.problemWith(change);
      if (problem) throw new RequestError(403, problem.code, problem.message);
      this.count(change);
    }
  }

  private async problemWithHistory(change: Change, length: number): Promise<Problem | undefined> {
    const kind = kindOf(change) as Kind;
    const { size, sizeByAuthor } = await this.requestState.load(kind, change.entity);
    const limit = MAX_HISTORY[definitionOf(change)?.isReplayed ? 'replayed' : 'edited'];
    const own = Object.hasOwn(sizeByAuthor, this.actor.id) ? (sizeByAuthor[this.actor.id] as number) : 0;
    if (this.isWithinShare(own + length, size + length, limit)) return undefined;
    return limitReached('That has been changed too many times. Go on with a copy, or with a new encounter.');
  }

  /** A player may use no more space than remains free, so one player cannot crowd out the others. */
  private isWithinShare(own: number, total: number, limit: number): boolean {
    return this.actor.role === 'gm' ? total <= limit : own <= limit - total && total <= PLAYERS_PART * limit;
  }
}
