import { ONLOOKER } from '../../src/domain/campaign/encounter/queries/turn-order.js';
import { deviceIdOf, seatRequestIdOf } from '../../src/domain/campaign/roster/ids.js';
import type { Invite } from '../../src/domain/campaign/roster/invite-kind.js';
import {
  isWaiting,
  isSeatRequestable,
  requestSeat,
} from '../../src/domain/campaign/roster/seat-request-commands.js';
import type { InviteCode } from '../../src/sync/invite-code.js';
import type { SeatRequestBody, SeatRequestStatus, SeatsReply } from '../../src/sync/wire.js';
import { memberWithToken } from './authenticate.js';
import { writeAsServer, type Backend } from './backend.js';
import { findInvite, readCode, seatWithId } from './find-invite.js';
import { RequestError } from './request-error.js';
import type { RequestState } from './request-state.js';
import type { StateCache } from './state-cache.js';

/** Limits spam. The GM can withdraw a flooded invite, and a new invite starts from zero. */
export const MAX_REQUESTS_PER_INVITE = 200;

/**
 * Lets someone who has the players' invite ask for a seat that they had in another browser. An expired invite
 * is accepted, since it is the only link that they have and a GM must approve the request.
 */
export class SeatRequests {
  constructor(
    private readonly backend: Backend,
    private readonly states: StateCache,
  ) {}

  seats(text: string): Promise<SeatsReply> {
    const code = readCode(text);
    return this.backend.store.read(code.campaign, async (campaign) => {
      const invite = await playersInvite(this.backend.requestStateOf(campaign), code);
      const state = await this.states.stateFor(campaign, ONLOOKER);
      const members = state.list('member').filter((member) => isSeatRequestable(member, invite));
      return { seats: members.map(({ id, name }) => ({ id, name })) };
    });
  }

  /** Idempotent: a browser polls for the answer by repeating the request with the same token. */
  async ask(request: SeatRequestBody, token: string): Promise<SeatRequestStatus> {
    const { backend } = this;
    const code = readCode(request.code);
    const known = await backend.store.read(code.campaign, (rows) =>
      this.statusOf(backend.requestStateOf(rows), token),
    );
    if (known) return known;
    return backend.store.write(code.campaign, async (campaign) => {
      const requestState = backend.requestStateOf(campaign);
      const status = await this.statusOf(requestState, token);
      if (status) return status;
      const invite = await playersInvite(requestState, code);
      if (!isSeatRequestable(await seatWithId(requestState, request.member), invite))
        throw new RequestError(
          403,
          'forbidden',
          'That seat cannot be asked for. Ask the GM for a link to it.',
        );
      // The invite counts as the author, so that its requests use up no member's quota.
      const author = { id: invite.id, role: 'player' } as const;
      if ((await campaign.usageOf(author.id)).creations >= MAX_REQUESTS_PER_INVITE)
        throw new RequestError(
          403,
          'limit-reached',
          'Too many have asked with this invite. Ask the GM for a new one.',
        );
      const command = requestSeat(request.member, deviceIdOf(token), request.device);
      await writeAsServer(backend, { campaign, requestState, author }, command);
      return 'waiting';
    });
  }

  private async statusOf(requestState: RequestState, token: string): Promise<SeatRequestStatus | undefined> {
    if (await memberWithToken(requestState, token)) return 'granted';
    const request = await requestState.get('seatRequest', seatRequestIdOf(deviceIdOf(token)));
    if (!request) return undefined;
    const member = await requestState.get('member', request.member);
    return isWaiting(request, member, this.backend.settings.now()) ? 'waiting' : 'declined';
  }
}

async function playersInvite(requestState: RequestState, code: InviteCode): Promise<Invite> {
  const invite = await findInvite(requestState, code);
  if (invite.role === 'player' && invite.member === undefined) return invite;
  throw new RequestError(403, 'forbidden', 'Only the players’ invite can be used to ask for a seat.');
}
