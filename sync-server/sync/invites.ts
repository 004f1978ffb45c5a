import { CampaignState } from '../../src/domain/campaign/campaign-state.js';
import { runCommand, type Command } from '../../src/domain/campaign/command.js';
import { closing, inviteToSeat } from '../../src/domain/campaign/commands/invites.js';
import { seatDevice, seatMember } from '../../src/domain/campaign/commands/roster.js';
import type { Campaign, Invite, Member } from '../../src/domain/campaign/entities.js';
import { deviceIdOf, inviteIdOf, memberIdOf } from '../../src/domain/campaign/hash.js';
import { secureRandom } from '../../src/secure-random.js';
import { findInviteLink, type InviteCode } from '../../src/sync/invite-code.js';
import type { Credentials } from '../../src/sync/server-client.js';
import type { InviteReply, JoinReply, JoinRequest } from '../../src/sync/wire.js';
import type { CampaignReader, CampaignWriter, Store } from '../store/store.js';
import { record } from './accept-changes.js';
import { authenticate, liveApiToken, memberWithToken, standingOf } from './authenticate.js';
import { Ledger } from './ledger.js';
import { RequestError } from './request-error.js';
import type { SyncSettings } from './settings.js';

/** Each member has feeds of their own, and a GM's pull must be able to name them all. */
export const MAX_JOINS = 900;

/** Lets people and devices in. The server writes those changes itself, so the GM may be offline. */
export class Invites {
  constructor(
    private readonly store: Store,
    private readonly settings: SyncSettings,
  ) {}

  lookAt(text: string): Promise<InviteReply> {
    const code = readCode(text);
    return this.store.read(code.campaign, async (campaign) => {
      const ledger = new Ledger(campaign);
      const { seat } = await this.open(campaign, ledger, code);
      const { name, ruleset } = (await ledger.get('campaign', code.campaign)) as Campaign;
      return { campaign: code.campaign, name, ruleset, seat: seat && { id: seat.id, name: seat.name } };
    });
  }

  async redeem(request: JoinRequest, token: string): Promise<JoinReply> {
    const code = readCode(request.code);
    const member = await this.store.write(code.campaign, async (campaign) => {
      const ledger = new Ledger(campaign);
      const known = await memberWithToken(ledger, token);
      return known ? asAskedFor(known.id, request) : this.seat(campaign, ledger, request, token);
    });
    return { campaign: code.campaign, member };
  }

  /** A player can make a link to their own seat, and a GM to anyone's. Returns its secret. */
  link({ campaign: id, token }: Credentials, member: string): Promise<string> {
    return this.store.write(id, async (campaign) => {
      const actor = await authenticate(campaign, token);
      if (actor.role !== 'gm' && actor.id !== member)
        throw new RequestError(403, 'forbidden', 'A player can link a device only to their own seat.');
      if (((await campaign.standing())?.size ?? 0) >= this.settings.maxCampaignSize && actor.role !== 'gm')
        throw new RequestError(403, 'campaign-full', 'This campaign has reached the server’s size limit.');
      return this.writeLink(campaign, member, actor.id, deviceIdOf(token));
    });
  }

  /** For the server's host, who needs no token. */
  linkAsHost(id: string, member: string): Promise<string> {
    return this.store.write(id, (campaign) => this.writeLink(campaign, member, member));
  }

  /** A player who could choose the secret could turn the players' invite into a link to their own seat. */
  private async writeLink(
    campaign: CampaignWriter,
    member: string,
    author: string,
    via?: string,
  ): Promise<string> {
    const ledger = new Ledger(campaign);
    const seat = await seatWithId(ledger, member);
    const secret = this.settings.newId();
    await this.write(campaign, ledger, author, inviteToSeat(secret, seat, via));
    return secret;
  }

  private async seat(
    campaign: CampaignWriter,
    ledger: Ledger,
    request: JoinRequest,
    token: string,
  ): Promise<string> {
    const { invite, seat } = await this.open(campaign, ledger, readCode(request.code));
    const member = asAskedFor(seat?.id ?? memberIdOf(token), request);
    if (((await campaign.standing())?.joins ?? 0) >= MAX_JOINS && !seat)
      throw new RequestError(403, 'campaign-full', `A campaign takes at most ${MAX_JOINS} members.`);
    if (!seat) await campaign.countJoin();
    const seating = seat
      ? seatDevice(token, request.device)
      : seatMember(request.name, invite.role, token, request.device);
    await this.write(campaign, ledger, member, (scene) => [
      ...seating(scene),
      ...(seat || invite.role === 'gm' ? [closing(invite.id)] : []),
    ]);
    // This refuses, and so stores nothing, if the server has their removal and had only lost their joining.
    await memberWithToken(new Ledger(campaign), token);
    return member;
  }

  private async open(
    campaign: CampaignReader,
    ledger: Ledger,
    { secret }: InviteCode,
  ): Promise<{ invite: Invite; seat?: Member }> {
    await standingOf(campaign);
    const invite = await ledger.get('invite', inviteIdOf(secret));
    if (!invite) {
      const message =
        'The server does not know this invite. Ask the GM to open Tableside while online, then try again.';
      throw new RequestError(404, 'invite-not-found', message);
    }
    if (invite.closed || (invite.via !== undefined && (await isShutOut(ledger, invite.via))))
      throw new RequestError(
        403,
        'invite-closed',
        `This invite was used or withdrawn. Ask ${invite.recovery ? 'a co-GM or the server’s host' : 'the GM'} for a new one.`,
      );
    if (invite.expiresAt <= this.settings.now())
      throw new RequestError(403, 'invite-expired', 'This invite has expired. Ask the GM for a new one.');
    return {
      invite,
      seat: invite.member === undefined ? undefined : await seatWithId(ledger, invite.member),
    };
  }

  /** An invite carries a GM's authority for the changes that follow from it. */
  private async write(
    campaign: CampaignWriter,
    ledger: Ledger,
    author: string,
    command: Command,
  ): Promise<void> {
    const { settings } = this;
    const made = runCommand(command, {
      state: new CampaignState(campaign.id).with(ledger.loaded()),
      actor: { id: author, role: 'gm' },
      now: settings.now(),
      newId: () => settings.newId(),
      random: secureRandom,
    });
    if (!made.ok) throw new RequestError(400, made.error.code, made.error.message);
    await record(campaign, made.value);
  }
}

function asAskedFor(member: string, request: JoinRequest): string {
  if ((request.member ?? member) === member) return member;
  throw new RequestError(
    403,
    'another-seat',
    'That invite is not for this device’s seat. Ask the GM for a link to it.',
  );
}

/** Whether the device or API token with this id was removed, or its member. */
async function isShutOut(ledger: Ledger, id: string): Promise<boolean> {
  const [device, token] = [await ledger.get('device', id), (await ledger.view('token', id)).value];
  if (device?.removed ?? (token && !(await liveApiToken(ledger, id)))) return true;
  const maker = device ?? token;
  return Boolean(maker && (await ledger.get('member', maker.member))?.removed);
}

async function seatWithId(ledger: Ledger, id: string): Promise<Member> {
  const member = await ledger.get('member', id);
  if (member && !member.removed) return member;
  throw new RequestError(404, 'seat-not-found', 'That member is not in the campaign.');
}

function readCode(text: string): InviteCode {
  const code = findInviteLink(text);
  if (code) return code;
  throw new RequestError(400, 'invalid-invite', 'That is not a whole invite. Copy the link again.');
}
