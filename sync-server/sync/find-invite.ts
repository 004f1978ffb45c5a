import { inviteIdOf } from '../../src/domain/campaign/roster/ids.js';
import type { Invite } from '../../src/domain/campaign/roster/invite-kind.js';
import type { Member } from '../../src/domain/campaign/roster/member-kind.js';
import { findInviteCode, type InviteCode } from '../../src/sync/invite-code.js';
import { hasRemovedDevice, liveApiToken, liveCampaignOf } from './authenticate.js';
import { RequestError } from './request-error.js';
import type { RequestState } from './request-state.js';

export function readCode(text: string): InviteCode {
  const code = findInviteCode(text);
  if (code) return code;
  throw new RequestError(400, 'invalid-invite', 'That is not a whole invite. Copy the link again.');
}

/** Throws if the invite is unknown, used or withdrawn. The caller must check for expiry. */
export async function findInvite(requestState: RequestState, { secret }: InviteCode): Promise<Invite> {
  await liveCampaignOf(requestState.campaign);
  const invite = await requestState.get('invite', inviteIdOf(secret));
  if (!invite) {
    const message =
      'The server does not know this invite. Ask the GM to open Tableside while online, then try again.';
    throw new RequestError(404, 'invite-not-found', message);
  }
  if (invite.closed || (invite.via !== undefined && (await isShutOut(requestState, invite.via))))
    throw new RequestError(
      403,
      'invite-closed',
      `This invite was used or withdrawn. Ask ${invite.recovery ? 'a co-GM or the server’s host' : 'the GM'} for a new one.`,
    );
  return invite;
}

/** Whether the device or API token with this id, or its member, has been removed. */
async function isShutOut(requestState: RequestState, id: string): Promise<boolean> {
  const [device, token] = [
    await requestState.get('device', id),
    (await requestState.view('token', id)).value,
  ];
  if (device ? await hasRemovedDevice(requestState, id) : token && !(await liveApiToken(requestState, id)))
    return true;
  const maker = device ?? token;
  return Boolean(maker && (await requestState.get('member', maker.member))?.removed);
}

export async function seatWithId(requestState: RequestState, id: string): Promise<Member> {
  const member = await requestState.get('member', id);
  if (member && !member.removed) return member;
  throw new RequestError(404, 'seat-not-found', 'That member is not in the campaign.');
}
