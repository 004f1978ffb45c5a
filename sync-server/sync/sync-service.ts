import { campaignIdOf, deviceIdOf, hashText } from '../../src/domain/campaign/hash.js';
import type { Credentials } from '../../src/sync/server-client.js';
import { tidyServerKey } from '../../src/sync/server-key.js';
import type { Answer, CreateRequest, PullReply, PullRequest, PushRequest } from '../../src/sync/wire.js';
import type { Store } from '../store/store.js';
import { acceptChanges } from './accept-changes.js';
import { authenticate, memberWithToken, standingOf } from './authenticate.js';
import { Hints, type Socket } from './hints.js';
import { Invites } from './invites.js';
import { Ledger } from './ledger.js';
import { Passes } from './passes.js';
import { readPages } from './read-pages.js';
import { RequestError } from './request-error.js';
import { DEFAULT_SETTINGS, type SyncSettings } from './settings.js';

/** The server's side of the protocol, with no HTTP in it. */
export class SyncService {
  readonly invites: Invites;
  readonly settings: SyncSettings;
  private readonly hints = new Hints();
  private readonly passes = new Passes();

  constructor(
    readonly store: Store,
    settings: Partial<SyncSettings> = {},
  ) {
    this.settings = { ...DEFAULT_SETTINGS, ...settings };
    this.invites = new Invites(store, this.settings);
    store.watch(this.hints);
  }

  async create({ campaign: id, token }: Credentials, request: CreateRequest): Promise<void> {
    if (campaignIdOf(request.ownerKey) !== id)
      throw new RequestError(403, 'forbidden', 'That is not this campaign’s owner key.');
    await this.store.write(id, async (campaign) => {
      if (await standingOf(campaign)) return;
      this.checkServerKey(request.serverKey);
      await campaign.create(this.settings.now());
      await acceptChanges(campaign, { id: 'owner', role: 'gm' }, request.changes, Infinity);
      const ledger = new Ledger(campaign);
      if (!(await ledger.get('campaign', id)) || (await memberWithToken(ledger, token))?.role !== 'gm')
        throw new RequestError(
          400,
          'invalid-request',
          'The changes must found the campaign, with this device as GM.',
        );
    });
  }

  /** The token is checked under the same lock as the write, so no push outlives its author's removal. */
  push(credentials: Credentials, { changes, role }: PushRequest): Promise<Answer[]> {
    return this.store.write(credentials.campaign, async (campaign) => {
      const actor = await this.passes.check(campaign, credentials);
      // No GM is ever made a player, so this server has lost data. To judge now would refuse good work.
      if (role === 'gm' && actor.role !== 'gm')
        throw new RequestError(
          409,
          'role-unknown',
          'The server has forgotten that you are a GM. That passes when another GM is online.',
        );
      const room = this.settings.maxCampaignSize - ((await campaign.standing())?.size ?? 0);
      return acceptChanges(campaign, actor, changes, room);
    });
  }

  /** Most pulls need no snapshot: the feeds vouch for the pass, and nothing past their heads is read. */
  async pull(credentials: Credentials, request: PullRequest): Promise<PullReply> {
    const { store, passes } = this;
    const pages =
      (await store.peek(credentials.campaign, async (campaign) => {
        const feeds = await campaign.feeds();
        const reader = passes.recall(credentials, feeds);
        return reader && readPages(campaign, feeds, reader, request);
      })) ??
      (await store.read(credentials.campaign, async (campaign) =>
        readPages(campaign, await campaign.feeds(), await passes.check(campaign, credentials), request),
      ));
    return { pages, now: this.settings.now() };
  }

  delete({ campaign: id, token }: Credentials): Promise<void> {
    return this.store.write(id, async (campaign) => {
      if ((await authenticate(campaign, token)).role !== 'gm')
        throw new RequestError(403, 'forbidden', 'Only a GM can delete the campaign.');
      await campaign.erase(this.settings.now());
      campaign.notify([{ changed: id }]);
    });
  }

  /** Hints once at the start, for whatever was stored since the device last pulled. Returns the way to stop. */
  async listen({ campaign: id, token }: Credentials, socket: Socket): Promise<() => void> {
    const ask = (): ReturnType<typeof authenticate> =>
      this.store.read(id, (campaign) => authenticate(campaign, token));
    const reader = await ask();
    const stop = this.hints.listen(id, { reader, device: deviceIdOf(token), socket });
    // A removal or a new role may have been announced between the question and the listening.
    const present = await ask().catch(() => undefined);
    if (present?.role === reader.role) socket.hint();
    else {
      stop();
      socket.drop();
    }
    return stop;
  }

  /** Hashes are compared, so that the time taken says nothing of the key. */
  private checkServerKey(given: string | undefined): void {
    const { serverKey } = this.settings;
    if (!serverKey || hashText(tidyServerKey(given ?? '')) === hashText(tidyServerKey(serverKey))) return;
    const message = given
      ? 'That is not this server’s key.'
      : 'This server takes a new campaign only with its key.';
    throw new RequestError(403, 'server-key-needed', `${message} Ask its host for it.`);
  }
}
