import type { Campaign } from '../../src/domain/campaign/roster/campaign-kind.js';
import { deviceIdOf, memberIdOf } from '../../src/domain/campaign/roster/ids.js';
import { inviteToSeat } from '../../src/domain/campaign/roster/invite-commands.js';
import type { Invite } from '../../src/domain/campaign/roster/invite-kind.js';
import { redeemInvite } from '../../src/domain/campaign/roster/member-commands.js';
import type { Member } from '../../src/domain/campaign/roster/member-kind.js';
import type { InviteCode } from '../../src/sync/invite-code.js';
import type { Credentials } from '../../src/sync/server-client.js';
import type { InviteReply, JoinReply, JoinRequest } from '../../src/sync/wire.js';
import type { CampaignWriter } from '../store/store.js';
import { authenticate, memberWithToken } from './authenticate.js';
import { writeAsServer, type Backend, type ServerWrite } from './backend.js';
import { findInvite, readCode, seatWithId } from './find-invite.js';
import { RequestError } from './request-error.js';
import type { RequestState } from './request-state.js';

/** Each member has feeds of their own, and a GM's pull must be able to name them all. */
export const MAX_JOINS = 900;

/** Redeems invites and creates seat links. The server writes these changes, so the GM may be offline. */
export class Invites {
  constructor(private readonly backend: Backend) {}

  lookAt(text: string): Promise<InviteReply> {
    const code = readCode(text);
    return this.backend.store.read(code.campaign, async (campaign) => {
      const requestState = this.backend.requestStateOf(campaign);
      const { seat } = await this.open(requestState, code);
      const { name, ruleset } = (await requestState.get('campaign', code.campaign)) as Campaign;
      return { campaign: code.campaign, name, ruleset, seat: seat && { id: seat.id, name: seat.name } };
    });
  }

  async redeem(request: JoinRequest, token: string): Promise<JoinReply> {
    const code = readCode(request.code);
    const member = await this.backend.store.write(code.campaign, async (campaign) => {
      const requestState = this.backend.requestStateOf(campaign);
      const known = await memberWithToken(requestState, token);
      return known ? asAskedFor(known.id, request) : this.seat(campaign, requestState, request, token);
    });
    return { campaign: code.campaign, member };
  }

  /** Creates a link to a seat and returns its secret. A player may link only to their own seat. */
  link({ campaign: id, token }: Credentials, member: string): Promise<string> {
    return this.backend.store.write(id, async (campaign) => {
      const requestState = this.backend.requestStateOf(campaign);
      const author = await authenticate(requestState, token);
      if (author.role !== 'gm' && author.id !== member)
        throw new RequestError(403, 'forbidden', 'A player can link a device only to their own seat.');
      return this.writeLink({ campaign, requestState, author }, member, deviceIdOf(token));
    });
  }

  /** Like `link`, for the server's operator, who needs no token. */
  linkAsHost(id: string, member: string): Promise<string> {
    return this.backend.store.write(id, (campaign) => {
      const [requestState, author] = [
        this.backend.requestStateOf(campaign),
        { id: member, role: 'gm' } as const,
      ];
      return this.writeLink({ campaign, requestState, author, ignoresSizeLimit: true }, member);
    });
  }

  /** The server picks the secret, or a player could turn the players' invite into a link to their seat. */
  private async writeLink(write: ServerWrite, member: string, via?: string): Promise<string> {
    const seat = await seatWithId(write.requestState, member);
    const secret = this.backend.settings.newId();
    await writeAsServer(this.backend, write, inviteToSeat(secret, seat, via));
    return secret;
  }

  private async seat(
    campaign: CampaignWriter,
    requestState: RequestState,
    request: JoinRequest,
    token: string,
  ): Promise<string> {
    const { invite, seat } = await this.open(requestState, readCode(request.code));
    const member = asAskedFor(seat?.id ?? memberIdOf(token), request);
    if (((await campaign.summary())?.joins ?? 0) >= MAX_JOINS && !seat)
      throw new RequestError(403, 'campaign-full', `A campaign takes at most ${MAX_JOINS} members.`);
    if (!seat) await campaign.countJoin();
    const { via } = invite;
    // The new device must record which device linked it, even if a healing server lacks that device.
    const linker =
      via === undefined
        ? undefined
        : { id: via, member: (await requestState.get('device', via))?.member ?? '' };
    const author = { id: member, role: seat?.role ?? invite.role };
    const write = { campaign, requestState, author, ignoresSizeLimit: seat?.role === 'gm' };
    await writeAsServer(this.backend, write, redeemInvite(invite, { ...request, token, linker }));
    // Throws, rolling the write back, if the server lost this member's join but still has their removal.
    await memberWithToken(this.backend.requestStateOf(campaign), token);
    return member;
  }

  private async open(
    requestState: RequestState,
    code: InviteCode,
  ): Promise<{ invite: Invite; seat?: Member }> {
    const invite = await findInvite(requestState, code);
    if (invite.expiresAt <= this.backend.settings.now())
      throw new RequestError(403, 'invite-expired', 'This invite has expired. Ask the GM for a new one.');
    return {
      invite,
      seat: invite.member === undefined ? undefined : await seatWithId(requestState, invite.member),
    };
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
