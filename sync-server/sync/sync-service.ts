import { nanoid } from 'nanoid';
import { CampaignState } from '../../src/domain/campaign/campaign-state.js';
import type { Change } from '../../src/domain/campaign/change.js';
import { runCommand } from '../../src/domain/campaign/command.js';
import { seatMember } from '../../src/domain/campaign/commands/roster.js';
import type { Entities } from '../../src/domain/campaign/entities.js';
import { campaignIdOf, inviteIdOf, memberIdOf } from '../../src/domain/campaign/hash.js';
import { secureRandom } from '../../src/secure-random.js';
import { findInviteCode, type InviteCode } from '../../src/sync/invite-code.js';
import type { Credentials } from '../../src/sync/server-client.js';
import type {
  Answer,
  CreateRequest,
  FeedRange,
  InviteReply,
  JoinReply,
  PullReply,
} from '../../src/sync/wire.js';
import type { Store } from '../store/store.js';
import { acceptChanges } from './accept-changes.js';
import { authenticate, memberWithToken } from './authenticate.js';
import { Hints } from './hints.js';
import { Ledger } from './ledger.js';
import { readPages } from './read-pages.js';
import { RequestError } from './request-error.js';

/** The server's side of the protocol, with no HTTP in it. */
export class SyncService {
  private readonly hints = new Hints();

  constructor(
    private readonly store: Store,
    private readonly now: () => number = Date.now,
  ) {}

  async create({ campaign: id, token }: Credentials, { ownerKey, changes }: CreateRequest): Promise<void> {
    if (campaignIdOf(ownerKey) !== id)
      throw new RequestError(403, 'forbidden', 'That is not this campaign’s owner key.');
    await this.store.write(id, async (campaign) => {
      if (await campaign.exists()) return;
      await campaign.create(this.now());
      await acceptChanges(campaign, { id: 'owner', role: 'gm' }, changes);
      const ledger = new Ledger(campaign);
      if (!(await ledger.get('campaign', id)) || (await memberWithToken(ledger, token))?.role !== 'gm') {
        throw new RequestError(
          400,
          'invalid-request',
          'The changes must found the campaign, with this device as GM.',
        );
      }
    });
  }

  async push({ campaign: id, token }: Credentials, changes: readonly { id: string }[]): Promise<Answer[]> {
    const { answers, appended } = await this.store.write(id, async (campaign) =>
      acceptChanges(campaign, await authenticate(campaign, token), changes),
    );
    this.announce(id, appended);
    return answers;
  }

  pull({ campaign: id, token }: Credentials, cursors: readonly FeedRange[]): Promise<PullReply> {
    return this.store.read(id, async (campaign) => ({
      pages: await readPages(campaign, await authenticate(campaign, token), cursors),
      now: this.now(),
    }));
  }

  /** Hints once at the start, for whatever was stored since the device last pulled. */
  async listen({ campaign: id, token }: Credentials, hint: () => void): Promise<() => void> {
    const reader = await this.store.read(id, (campaign) => authenticate(campaign, token));
    const stop = this.hints.listen(id, { reader, hint });
    hint();
    return stop;
  }

  lookAtInvite(text: string): Promise<InviteReply> {
    const code = readCode(text);
    return this.store.read(code.campaign, async (campaign) => {
      const ledger = new Ledger(campaign);
      await this.openInvite(ledger, code);
      const { name, ruleset } = (await ledger.get('campaign', code.campaign)) as Entities['campaign'];
      return { campaign: code.campaign, name, ruleset };
    });
  }

  /** The server writes the new member itself, so the GM may be offline. */
  async join(text: string, name: string, token: string): Promise<JoinReply> {
    const code = readCode(text);
    const { member, changes } = await this.store.write(code.campaign, async (campaign) => {
      const ledger = new Ledger(campaign);
      const seated = await memberWithToken(ledger, token);
      if (seated) return { member: seated.id, changes: [] };
      const { role } = await this.openInvite(ledger, code);
      // The invite carries a GM's authority for these changes.
      const actor = { id: memberIdOf(token), role: 'gm' } as const;
      const scene = {
        state: new CampaignState(code.campaign),
        actor,
        now: this.now(),
        newId: nanoid,
        random: secureRandom,
      };
      const seating = runCommand(seatMember(name, role, token), scene);
      if (!seating.ok) throw new RequestError(400, seating.error.code, seating.error.message);
      await campaign.append(seating.value);
      return { member: actor.id, changes: seating.value };
    });
    this.announce(code.campaign, changes);
    return { campaign: code.campaign, member };
  }

  private async openInvite(ledger: Ledger, { secret }: InviteCode): Promise<Entities['invite']> {
    const invite = await ledger.get('invite', inviteIdOf(secret));
    if (!invite) {
      const message =
        'The server does not know this invite. Ask the GM to open Tableside while online, then try again.';
      throw new RequestError(404, 'invite-not-found', message);
    }
    if (invite.expiresAt > this.now()) return invite;
    throw new RequestError(403, 'invite-expired', 'This invite has expired. Ask the GM for a new one.');
  }

  private announce(campaign: string, changes: readonly Change[]): void {
    this.hints.announce(campaign, [...new Set(changes.map(({ audience }) => audience))]);
  }
}

function readCode(text: string): InviteCode {
  const code = findInviteCode(text);
  if (code) return code;
  throw new RequestError(400, 'invalid-invite', 'That is not a whole invite. Copy the link again.');
}
