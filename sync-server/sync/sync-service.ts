import type { Actor } from '../../src/domain/changes/audience.js';
import { linkersOf } from '../../src/domain/campaign/roster/device-queries.js';
import { campaignIdOf, deviceIdOf, hashText } from '../../src/domain/changes/hash.js';
import type { Credentials } from '../../src/sync/server-client.js';
import { tidyServerKey } from '../../src/sync/server-key.js';
import type { Answer, CreateRequest, PullReply, PullRequest, PushRequest } from '../../src/sync/wire.js';
import type { CampaignReader, Store } from '../store/store.js';
import { acceptChanges } from './accept-changes.js';
import { authenticate, memberWithToken, standingOf } from './authenticate.js';
import { EntityCache } from './entity-cache.js';
import { Hints, type Socket } from './hints.js';
import { Invites } from './invites.js';
import { Ledger } from './request-state.js';
import { Passes } from './auth-cache.js';
import { readPages } from './read-pages.js';
import { RequestError } from './request-error.js';
import { sealKeyOf } from './sealed-access.js';
import { SeatRequests } from './seat-requests.js';
import { DEFAULT_SETTINGS, type SyncSettings } from './settings.js';
import { StateCache } from './state-cache.js';

/** The server's side of the protocol, with no HTTP in it. */
export class SyncService {
  readonly invites: Invites;
  readonly seatRequests: SeatRequests;
  readonly settings: SyncSettings;
  readonly states = new StateCache();
  private readonly entities = new EntityCache();
  private readonly hints = new Hints();
  private readonly passes = new Passes();

  constructor(
    readonly store: Store,
    settings: Partial<SyncSettings> = {},
  ) {
    this.settings = { ...DEFAULT_SETTINGS, ...settings };
    this.invites = new Invites(this);
    this.seatRequests = new SeatRequests(this, this.states);
    store.watch(this.hints);
  }

  /** A ledger belongs to one request. */
  ledgerOf(campaign: CampaignReader): Ledger {
    return new Ledger(campaign, this.entities);
  }

  async create(
    { campaign: id, token }: Credentials,
    request: CreateRequest & { readonly isLocal?: boolean },
  ): Promise<void> {
    if (campaignIdOf(request.ownerKey) !== id)
      throw new RequestError(403, 'forbidden', 'That is not this campaign’s owner key.');
    await this.store.write(id, async (campaign) => {
      if (await standingOf(campaign)) return;
      if (!(request.isLocal && this.settings.waivesKeyLocally)) this.checkServerKey(request.serverKey);
      await campaign.create(this.settings.now());
      const sealKey = sealKeyOf(request.ownerKey);
      await campaign.keepSealKey(sealKey);
      const [actor, settings] = [
        { id: 'owner', role: 'gm' },
        { ...this.settings, maxCampaignSize: Infinity },
      ] as const;
      await acceptChanges(
        { campaign, ledger: this.ledgerOf(campaign), actor, settings, sealKey },
        request.changes,
      );
      const ledger = this.ledgerOf(campaign);
      if (!(await ledger.get('campaign', id)) || (await memberWithToken(ledger, token))?.role !== 'gm')
        throw new RequestError(
          400,
          'invalid-request',
          'The changes must found the campaign, with this device as GM.',
        );
    });
  }

  /** The token is checked under the same lock as the write, so no push outlives its author's removal. */
  push(credentials: Credentials, { changes, role, ownerKey }: PushRequest): Promise<Answer[]> {
    return this.store.write(credentials.campaign, async (campaign) => {
      const ledger = this.ledgerOf(campaign);
      const member = await this.passes.check(ledger, credentials);
      // No GM is ever made a player, so this server has lost data. To judge now would refuse good work.
      if (role === 'gm' && member.role !== 'gm')
        throw new RequestError(
          409,
          'role-unknown',
          'The server has forgotten that you are a GM. That passes when another GM is online.',
        );
      let sealKey = (await campaign.standing())?.sealKey;
      // A campaign that was stored before there were seal keys gets its own from the owner's next push.
      if (!sealKey && ownerKey && campaignIdOf(ownerKey) === campaign.id)
        await campaign.keepSealKey((sealKey = sealKeyOf(ownerKey)));
      const actor = { id: member.id, role: member.role, device: deviceIdOf(credentials.token) };
      return acceptChanges({ campaign, ledger, actor, settings: this.settings, sealKey }, changes);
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
        readPages(
          campaign,
          await campaign.feeds(),
          await passes.check(this.ledgerOf(campaign), credentials),
          request,
        ),
      ));
    return { pages, now: this.settings.now() };
  }

  delete({ campaign: id, token }: Credentials): Promise<void> {
    return this.store.write(id, async (campaign) => {
      if ((await authenticate(this.ledgerOf(campaign), token)).role !== 'gm')
        throw new RequestError(403, 'forbidden', 'Only a GM can delete the campaign.');
      await campaign.erase(this.settings.now());
      campaign.notify([{ changed: id }]);
    });
  }

  /** Hints once at the start, for whatever was stored since the device last pulled. Returns the way to stop. */
  async listen({ campaign: id, token }: Credentials, socket: Socket): Promise<() => void> {
    const device = deviceIdOf(token);
    const ask = (): Promise<{ reader: Actor; linkers: string[] }> =>
      this.store.read(id, async (campaign) => {
        const ledger = this.ledgerOf(campaign);
        const reader = await authenticate(ledger, token);
        return { reader, linkers: await ledger.ask((lookup) => linkersOf(lookup, device)) };
      });
    const { reader, linkers } = await ask();
    const stop = this.hints.listen(id, { reader, device, linkers, socket });
    // A removal or a new role may have been announced between the question and the listening.
    const present = await ask().catch(() => undefined);
    if (present?.reader.role === reader.role) socket.hint();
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
    throw new RequestError(
      403,
      'server-key-needed',
      `${message} Ask its host for it. Unless they chose one, the server prints it when it starts.`,
    );
  }
}
