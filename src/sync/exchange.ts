import type { Change } from '../domain/campaign/change.js';
import type { Problem } from '../domain/result.js';
import { feedOf, type Feed } from './feed.js';
import type { SyncStore } from './ports.js';
import { Puller, unsettled } from './puller.js';
import { pushUnconfirmed } from './push.js';
import { ServerError, type Credentials, type ServerClient } from './server-client.js';

export interface Membership extends Credentials {
  /** Held by the device that founded the campaign. */
  readonly ownerKey?: string;
}

/** Past this the exchange fails and goes on after a pause, so it can never spin. */
const MAX_ROUNDS = 1000;

/** Brings one campaign level with its server. Every step may be repeated, or run in two tabs at once. */
export class Exchange {
  private readonly puller: Puller;

  constructor(
    private readonly membership: Membership,
    private readonly store: SyncStore,
    private readonly server: ServerClient,
  ) {
    this.puller = new Puller(membership.campaign, store, (cursors) => server.pull(membership, cursors));
  }

  /** Resolves when nothing more can be done, with the reason if the server is putting changes off. */
  async run(): Promise<Problem | undefined> {
    try {
      return await this.rounds();
    } catch (error) {
      const { ownerKey } = this.membership;
      if (!(error instanceof ServerError) || error.code !== 'campaign-not-found' || !ownerKey) throw error;
      // Sharing for the first time and healing a wiped server are the same thing.
      await this.server.create(this.membership, { ownerKey, changes: await this.store.founding() });
      return this.rounds();
    }
  }

  /** Pushes between pages, so that a new roll goes out while a long history is still coming in. */
  private async rounds(): Promise<Problem | undefined> {
    const awaitingPull = new Map<string, Feed>();
    const send = (changes: Change[]): ReturnType<ServerClient['push']> =>
      this.server.push(this.membership, changes);
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const { stored, delay } = await pushUnconfirmed(this.store, send, awaitingPull);
      for (const change of stored) awaitingPull.set(change.id, feedOf(change));
      const { returned, unfinished } = await this.puller.pullOnce();
      for (const { id } of returned) awaitingPull.delete(id);
      if (unfinished || (delay && stored.length > 0)) continue;
      if (!(await this.repairUnreturned(awaitingPull))) return delay;
    }
    throw unsettled();
  }

  /** The server has these, yet the cursor is past them, so no ordinary pull would ever confirm them. */
  private async repairUnreturned(awaitingPull: Map<string, Feed>): Promise<boolean> {
    if (awaitingPull.size === 0) return false;
    const unreturned = (await this.store.unconfirmed()).filter(({ id }) => awaitingPull.has(id));
    awaitingPull.clear();
    for (const feed of new Set(unreturned.map(feedOf))) await this.puller.repair(feed);
    return unreturned.length > 0;
  }
}
