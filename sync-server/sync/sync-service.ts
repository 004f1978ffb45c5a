import { linkersOf } from '../../src/domain/campaign/roster/device-queries.js';
import { campaignIdOf, deviceIdOf } from '../../src/domain/campaign/roster/ids.js';
import type { Actor } from '../../src/domain/changes/audience.js';
import { hashText } from '../../src/domain/changes/hash.js';
import type { Credentials } from '../../src/sync/server-client.js';
import { normalizeServerKey } from '../../src/sync/server-key.js';
import type { CreateRequest, PullReply, PullRequest, PushReply, PushRequest } from '../../src/sync/wire.js';
import type { CampaignReader, Store } from '../store/store.js';
import { acceptChanges } from './accept-changes.js';
import { AuthCache } from './auth-cache.js';
import { authenticate, liveCampaignOf, memberWithToken } from './authenticate.js';
import { encryptStoredRemovals, removalKeyOf } from './encrypted-removals.js';
import { EntityCache } from './entity-cache.js';
import { Hints, type Socket } from './hints.js';
import { Invites } from './invites.js';
import { ReadBudget } from './read-budget.js';
import { readPages } from './read-pages.js';
import { RequestError } from './request-error.js';
import { RequestState } from './request-state.js';
import { SeatRequests } from './seat-requests.js';
import { DEFAULT_SETTINGS, type SyncSettings } from './settings.js';
import { StateCache } from './state-cache.js';
import { storeChanges } from './store-changes.js';

/** The server's side of the protocol, with no HTTP in it. */
export class SyncService {
  readonly invites: Invites;
  readonly seatRequests: SeatRequests;
  readonly settings: SyncSettings;
  private readonly readBudget = new ReadBudget(() => this.settings.now());
  readonly states = new StateCache(this.readBudget);
  private readonly entities = new EntityCache();
  private readonly hints: Hints;
  private readonly authCache = new AuthCache();

  constructor(
    readonly store: Store,
    settings: Partial<SyncSettings> = {},
  ) {
    this.settings = { ...DEFAULT_SETTINGS, ...settings };
    this.invites = new Invites(this);
    this.seatRequests = new SeatRequests(this, this.states);
    this.hints = new Hints(store);
    store.watch(this.hints);
  }

  /** Call once per request: a `RequestState` must not be shared. */
  requestStateOf(campaign: CampaignReader): RequestState {
    return new RequestState(campaign, this.entities);
  }

  async create(
    { campaign: id, token }: Credentials,
    request: CreateRequest & { readonly isLocal?: boolean },
  ): Promise<void> {
    if (campaignIdOf(request.ownerKey) !== id)
      throw new RequestError(403, 'forbidden', 'That is not this campaign’s owner key.');
    await this.store.write(id, async (campaign) => {
      if (await liveCampaignOf(campaign)) return;
      if (!(request.isLocal && this.settings.waivesKeyLocally)) this.checkServerKey(request.serverKey);
      await campaign.create(this.settings.now());
      const [actor, settings] = [
        { id: 'owner', role: 'gm' },
        { ...this.settings, maxCampaignSize: Infinity },
      ] as const;
      await acceptChanges(
        {
          campaign,
          requestState: this.requestStateOf(campaign),
          actor,
          settings,
          readBudget: this.readBudget,
        },
        request.changes,
      );
      const requestState = this.requestStateOf(campaign);
      if (
        !(await requestState.get('campaign', id)) ||
        (await memberWithToken(requestState, token))?.role !== 'gm'
      )
        throw new RequestError(
          400,
          'invalid-request',
          'The changes must found the campaign, with this device as GM.',
        );
    });
  }

  /** The token is checked under the write lock, so no push can commit after its author's removal. */
  push(credentials: Credentials, { changes, role }: PushRequest): Promise<PushReply> {
    return this.store.write(credentials.campaign, async (campaign) => {
      const requestState = this.requestStateOf(campaign);
      const member = await this.authCache.check(requestState, credentials);
      // GMs are never demoted, so the server has lost data. Judging now would refuse valid changes.
      if (role === 'gm' && member.role !== 'gm')
        throw new RequestError(
          409,
          'role-unknown',
          'The server has forgotten that you are a GM. That passes when another GM is online.',
        );
      if (!(await campaign.summary())?.hasEncryptedRemovals) {
        const key = removalKeyOf(this.settings.secret, campaign.id);
        await storeChanges(campaign, await encryptStoredRemovals(campaign, key), this.settings.now());
      }
      const actor = { id: member.id, role: member.role, device: deviceIdOf(credentials.token) };
      const reply = await acceptChanges(
        { campaign, requestState, actor, settings: this.settings, readBudget: this.readBudget },
        changes,
      );
      this.hints.remember(campaign.id, reply.pull?.pages ?? []);
      return reply;
    });
  }

  /** On an `AuthCache` hit a pull needs no snapshot, since nothing past the feeds' heads is read. */
  async pull(credentials: Credentials, request: PullRequest): Promise<PullReply> {
    const { store, authCache } = this;
    const pages =
      (await store.readWithoutSnapshot(credentials.campaign, async (campaign) => {
        const feeds = await campaign.feeds();
        const reader = authCache.recall(credentials, feeds);
        return reader && readPages(campaign, feeds, reader, request);
      })) ??
      (await store.read(credentials.campaign, async (campaign) =>
        readPages(
          campaign,
          await campaign.feeds(),
          await authCache.check(this.requestStateOf(campaign), credentials),
          request,
        ),
      ));
    return { pages, now: this.settings.now() };
  }

  delete({ campaign: id, token }: Credentials): Promise<void> {
    return this.store.write(id, async (campaign) => {
      if ((await authenticate(this.requestStateOf(campaign), token)).role !== 'gm')
        throw new RequestError(403, 'forbidden', 'Only a GM can delete the campaign.');
      await campaign.erase(this.settings.now());
      campaign.notify([{ changed: id }]);
    });
  }

  /** Subscribes a socket, and hints once to cover changes since its last pull. Returns an unsubscriber. */
  async listen({ campaign: id, token }: Credentials, socket: Socket): Promise<() => void> {
    const device = deviceIdOf(token);
    const ask = (): Promise<{ reader: Actor; linkers: string[] }> =>
      this.store.read(id, async (campaign) => {
        const requestState = this.requestStateOf(campaign);
        const reader = await authenticate(requestState, token);
        return { reader, linkers: await requestState.ask((lookup) => linkersOf(lookup, device)) };
      });
    const { reader, linkers } = await ask();
    const listener = { reader, device, linkers, socket, isVerified: false };
    const stop = this.hints.listen(id, listener);
    // Check again: a removal or role change may have come between authenticating and subscribing.
    const present = await ask().catch(() => undefined);
    listener.isVerified = present?.reader.role === reader.role && present.linkers.join() === linkers.join();
    if (listener.isVerified) socket.hint();
    else {
      stop();
      socket.drop();
    }
    return stop;
  }

  /** Compares hashes to prevent timing attacks on the key. */
  private checkServerKey(given: string | undefined): void {
    const { serverKey } = this.settings;
    const matches = (key = ''): boolean =>
      hashText(normalizeServerKey(key)) === hashText(normalizeServerKey(serverKey ?? ''));
    // A phone's keyboard may have capitalised a key that the server made in lower case.
    if (!serverKey || matches(given) || matches(given?.toLowerCase())) return;
    const message = given
      ? 'That is not this server’s key.'
      : 'This server takes a new campaign only with its key.';
    throw new RequestError(
      403,
      'server-key-needed',
      `${message} Ask its host for it. Unless they chose one, the server prints it when it starts.`,
    );
  }
}
