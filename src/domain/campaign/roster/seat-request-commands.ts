import type { CampaignState } from '../../changes/campaign-state.js';
import { existing, type Command, type Draft } from '../../changes/command.js';
import { cleanName } from '../../changes/names.js';
import { seatRequestIdOf } from './ids.js';
import type { Invite } from './invite-kind.js';
import type { Member } from './member-kind.js';
import type { SeatRequest } from './seat-request-kind.js';

/** After a day the requester has probably left, and a GM could no longer check who it was. */
export const SEAT_REQUEST_LIFETIME = 24 * 60 * 60 * 1000;

/** The server writes this for a browser that holds the players' invite, and asks for a member's seat. */
export function requestSeat(member: string, device: string, label: string | undefined): Command {
  return () => [
    {
      entity: seatRequestIdOf(device),
      audience: 'gm',
      type: 'seatRequest.created',
      payload: { member, device, label: label && cleanName(label) },
    },
  ];
}

/** Whether a request can still be granted. A GM's seat never can, since one tap would expose all secrets. */
export function isWaiting(
  { closed, created }: SeatRequest,
  member: Member | undefined,
  now: number,
): boolean {
  return !closed && now < created + SEAT_REQUEST_LIFETIME && member?.role === 'player' && !member.removed;
}

export function waitingSeatRequests(state: CampaignState, now: number): SeatRequest[] {
  return state
    .list('seatRequest')
    .filter((request) => isWaiting(request, state.get('member', request.member), now));
}

export function grantSeatRequest(id: string): Command {
  return ({ state, actor }) => {
    const { device, member, label } = existing(state, 'seatRequest', id);
    return [
      {
        entity: device,
        audience: 'gm',
        type: 'device.created',
        payload: { member, label, via: actor.device },
      },
      closing(id),
    ];
  };
}

export function declineSeatRequests(ids: readonly string[]): Command {
  return () => ids.map(closing);
}

function closing(entity: string): Draft {
  return { entity, audience: 'gm', type: 'seatRequest.edited', payload: { closed: true } };
}

/** Whether an invite's holder may request this seat. An expired invite must not reveal later members. */
export function isSeatRequestable({ role, removed, created }: Member, { expiresAt }: Invite): boolean {
  return role === 'player' && !removed && created < expiresAt;
}
