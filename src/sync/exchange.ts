import { foundingChanges } from '../domain/campaign/roster/campaign-queries.js';
import type { Role } from '../domain/changes/audience.js';
import type { Change } from '../domain/changes/change.js';
import type { Problem } from '../domain/result.js';
import { feedOf, type Feed } from './feed.js';
import type { SyncStore } from './ports.js';
import { Puller, unsettled } from './puller.js';
import { mayLiftRefusal, pushUnconfirmed } from './push.js';
import type { Credentials, ServerClient } from './server-client.js';
import { ServerError } from './server-error.js';
import { LEAST_ROOM, MOST_ROOM, type JoinRequest } from './wire.js';

export interface Membership extends Credentials {
  readonly member: string;
  /** Held by the device that founded the campaign, and passed on in its links to a GM's seat. */
  readonly ownerKey?: string;
  readonly serverKey?: string;
  /** How this device joined. A server may lose that before any GM has a copy. */
  readonly joining?: JoinRequest;
  role(): Role;
}

/** Past this the exchange fails and goes on after a pause, so it can never spin. */
const MAX_ROUNDS = 1000;

/** The host may drop the key, but asking at every retry would use up this address's tries at a new campaign. */
export const KEY_REFUSAL_REPEATS = 40;

/** Brings one campaign level with its server. Every step may be repeated, or run in two tabs at once. */
export class Exchange {
  private readonly puller: Puller;
  /** How much one request may carry. It starts small again after a failure, so that a slow line gets on. */
  private room = MOST_ROOM;
  /** Kept across failures, or a long push would start over each time. */
  private readonly awaitingPull = new Map<string, Feed>();
  private hasNewWrite = false;
  private keyRefusal: { readonly error: ServerError; repeats: number } | undefined;

  constructor(
    private readonly membership: Membership,
    private readonly store: SyncStore,
    private readonly server: ServerClient,
    /** Hears how far a pull of several pages has come, from 0 to 1. */
    private readonly progress?: (share: number) => void,
  ) {
    this.puller = new Puller(membership.campaign, store, (cursors) =>
      this.adaptingSize(server.pull(membership, cursors, this.room)),
    );
  }

  /** Resolves when nothing more can be done, with the reason if the server is putting changes off. */
  async run(): Promise<Problem | undefined> {
    try {
      return await this.rounds();
    } catch (error) {
      if (!(error instanceof ServerError) || !(await this.regainAccess(error.code))) throw error;
      return this.rounds();
    }
  }

  /** Makes a long pull pause for a push. */
  noteWrite(): void {
    this.hasNewWrite = true;
  }

  forgetKeyRefusal(): void {
    this.keyRefusal = undefined;
  }

  /** Gives the server what it lacks in order to let this device in, and says whether it could. */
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

  /** Answers for the server until it is time to ask again. */
  private repeatKeyRefusal(): void {
    const refusal = this.keyRefusal;
    if (!refusal) return;
    if (refusal.repeats++ < KEY_REFUSAL_REPEATS) throw refusal.error;
    refusal.repeats = 0;
  }

  private async adaptingSize<T>(request: Promise<T>): Promise<T> {
    const { room } = this;
    this.room = LEAST_ROOM;
    const reply = await request;
    this.room = Math.min(MOST_ROOM, 2 * room);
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
      // Reading all that is unconfirmed before every page would make healing a server take quadratic time.
      const pushes = !isFetching || this.hasNewWrite;
      this.hasNewWrite = false;
      const { stored, delay } = pushes
        ? await pushUnconfirmed(this.store, pusher, send, awaitingPull, () => this.room)
        : { stored: 0, delay: undefined };
      const { returned, unfinished, lacking } = await this.puller.pullOnce();
      isFetching = lacking > 0;
      fetched += returned.length;
      if (lacking > 0) this.progress?.(fetched / (fetched + lacking));
      for (const { id } of returned) awaitingPull.delete(id);
      const offersAgain = await mayLiftRefusal(returned, this.store);
      if (offersAgain) await this.store.reoffer();
      if (!pushes || unfinished || offersAgain || (delay && stored > 0)) continue;
      if (!(await this.repairUnreturned())) return delay;
    }
    throw unsettled();
  }

  /** The server has these, yet the cursor is past them, so no ordinary pull would ever confirm them. */
  private async repairUnreturned(): Promise<boolean> {
    const { awaitingPull } = this;
    if (awaitingPull.size === 0) return false;
    const unreturned = (await this.store.unconfirmed()).filter(({ id }) => awaitingPull.has(id));
    awaitingPull.clear();
    for (const feed of new Set(unreturned.map(feedOf))) await this.puller.repair(feed);
    return unreturned.length > 0;
  }
}
