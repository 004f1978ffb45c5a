import { foundingChanges } from '../domain/campaign/roster/campaign-queries.js';
import type { Role } from '../domain/changes/audience.js';
import type { Change } from '../domain/changes/change.js';
import type { Problem } from '../domain/result.js';
import { feedOf, isRollFeed, type Feed } from './feed.js';
import type { SyncStore } from './ports.js';
import { Puller, unsettled } from './puller.js';
import { mayLiftRefusal, pushUnconfirmed } from './push.js';
import type { Credentials, ServerClient } from './server-client.js';
import { ServerError } from './server-error.js';
import { MIN_BATCH_CHARS, MAX_BATCH_CHARS, type JoinRequest, type Page } from './wire.js';

export interface Membership extends Credentials {
  readonly member: string;
  /** Held by the device that founded the campaign, and passed on in its links to a GM's seat. */
  readonly ownerKey?: string;
  readonly serverKey?: string;
  /** This device's join request, kept for resending: a server may lose the join before any GM has a copy. */
  readonly joining?: JoinRequest;
  role(): Role;
}

/** After this many rounds the exchange fails and is retried later, so it cannot loop for ever. */
const MAX_ROUNDS = 1000;

/** Retries to skip after a server key is refused. Sending each would use up the rate limit on campaigns. */
export const KEY_REFUSAL_REPEATS = 40;

/** Syncs one campaign with its server. Every step is idempotent, and may run in two tabs at once. */
export class Exchange {
  private readonly puller: Puller;
  /** The character limit per request. It drops to the minimum after a failure, to suit slow connections. */
  private room = MAX_BATCH_CHARS;
  /** Changes pushed but not yet pulled back. Kept across failures, or a long push would start over. */
  private readonly awaitingPull = new Map<string, Feed>();
  private hasNewWrite = false;
  private keyRefusal: { readonly error: ServerError; repeats: number } | undefined;

  constructor(
    private readonly membership: Membership,
    private readonly store: SyncStore,
    private readonly server: ServerClient,
    /** Called with the progress of a multi-page pull, from 0 to 1. */
    private readonly progress?: (share: number) => void,
  ) {
    this.puller = new Puller(membership.campaign, store, (cursors) =>
      this.adaptingSize(server.pull(membership, cursors, this.room)),
    );
  }

  /** Resolves when nothing is left to do, with the reason if the server is deferring changes. */
  async run(): Promise<Problem | undefined> {
    try {
      return await this.rounds();
    } catch (error) {
      if (!(error instanceof ServerError) || !(await this.regainAccess(error.code))) throw error;
      return this.rounds();
    }
  }

  /** Stores pages from the socket. Returns whether that was all there is to do, so that `run` is not needed. */
  async takeFromSocket(pages: readonly Page[]): Promise<boolean> {
    // A message holds one audience's part of a write. A GM's device publishes what follows from its state, so
    // with only the public part it could reveal what the secret part hides. It pulls all the parts together.
    const mayTake = (feed: Feed): boolean => isRollFeed(feed) || this.membership.role() !== 'gm';
    const report = await this.puller.takeFromSocket(pages, mayTake);
    return report !== undefined && !(await this.noteReturned(report.returned)) && !report.unfinished;
  }

  /** Makes a long pull pause for a push. */
  noteWrite(): void {
    this.hasNewWrite = true;
  }

  forgetKeyRefusal(): void {
    this.keyRefusal = undefined;
  }

  /** Recreates the campaign or rejoins it on a server that lacks either. Returns whether that worked. */
  private async regainAccess(code: string): Promise<boolean> {
    const { ownerKey, serverKey, joining, member, token } = this.membership;
    if (code === 'campaign-not-found' && ownerKey) {
      // Sharing for the first time and healing a wiped server are the same thing.
      this.repeatKeyRefusal();
      const request = {
        ownerKey,
        serverKey,
        changes: await foundingChanges((id) => this.store.changesOf(id), this.membership),
      };
      await this.server.create(this.membership, request).catch((error: ServerError) => {
        if (error.code === 'server-key-needed') this.keyRefusal = { error, repeats: 0 };
        throw error;
      });
      this.forgetKeyRefusal();
      return true;
    }
    if (code !== 'unknown-device' || !joining) return false;
    return this.server.join({ ...joining, member }, token).then(Boolean, () => false);
  }

  /** Rethrows the cached key refusal instead of asking the server, up to `KEY_REFUSAL_REPEATS` times. */
  private repeatKeyRefusal(): void {
    const refusal = this.keyRefusal;
    if (!refusal) return;
    if (refusal.repeats++ < KEY_REFUSAL_REPEATS) throw refusal.error;
    refusal.repeats = 0;
  }

  private async adaptingSize<T>(request: Promise<T>): Promise<T> {
    const { room } = this;
    this.room = MIN_BATCH_CHARS;
    const reply = await request;
    this.room = Math.min(MAX_BATCH_CHARS, 2 * room);
    return reply;
  }

  /** Pushes between pages after a write, so that a new roll goes out while a long history is still coming in. */
  private async rounds(): Promise<Problem | undefined> {
    const { awaitingPull } = this;
    const send = (changes: Change[]): ReturnType<ServerClient['push']> =>
      this.adaptingSize(this.server.push(this.membership, changes, this.membership.role()));
    let fetched = 0;
    let isFetching = false;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const pusher = { id: this.membership.member, role: this.membership.role() };
      // Scanning the unconfirmed changes before every page would make healing a server take quadratic time.
      const pushes = !isFetching || this.hasNewWrite;
      this.hasNewWrite = false;
      if (pushes) this.puller.dropReadAhead();
      const { stored, delay, pages } = pushes
        ? await pushUnconfirmed(this.store, pusher, send, awaitingPull, () => this.room)
        : { stored: 0, delay: undefined, pages: undefined };
      const { returned, unfinished, lacking } = await this.puller.pullOnce(pages);
      isFetching = lacking > 0;
      fetched += returned.length;
      if (lacking > 0) this.progress?.(fetched / (fetched + lacking));
      const offersAgain = await this.noteReturned(returned);
      if (!pushes || unfinished || offersAgain || (delay && stored > 0)) continue;
      if (!(await this.repairUnreturned())) return delay;
    }
    throw unsettled();
  }

  /** Returns whether the pulled changes have made refused changes worth pushing again. */
  private async noteReturned(returned: readonly Change[]): Promise<boolean> {
    for (const { id } of returned) this.awaitingPull.delete(id);
    const offersAgain = await mayLiftRefusal(returned, this.store);
    if (offersAgain) await this.store.reoffer();
    return offersAgain;
  }

  /** Repairs feeds whose cursor is past a pushed but unconfirmed change, which no pull would return. */
  private async repairUnreturned(): Promise<boolean> {
    const { awaitingPull } = this;
    if (awaitingPull.size === 0) return false;
    const unreturned = (await this.store.unconfirmed()).filter(({ id }) => awaitingPull.has(id));
    awaitingPull.clear();
    for (const feed of new Set(unreturned.map(feedOf))) await this.puller.repair(feed);
    return unreturned.length > 0;
  }
}
