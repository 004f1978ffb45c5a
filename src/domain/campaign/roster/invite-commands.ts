import type { Actor } from '../../changes/audience.js';
import type { Payload } from '../../changes/change-type.js';
import type { Command, Draft } from '../../changes/command.js';
import { CLOCK_CEILING } from '../../changes/stamp.js';
import { inviteIdOf } from './ids.js';
import type { Invite } from './invite-kind.js';

const DAY = 24 * 60 * 60 * 1000;

/** For any number of new players, for a week. `via` is the device or API token that makes it. */
export function invitePlayers(secret: string, via?: string): Command {
  return ({ now }) => [creation(secret, { role: 'player', expiresAt: now + 7 * DAY, via })];
}

/** For one new GM, for a day. */
export function inviteGm(secret: string, via: string): Command {
  return ({ now }) => [creation(secret, { role: 'gm', expiresAt: now + DAY, via })];
}

/** For one more device of a member, once, for a day. */
export function inviteToSeat(secret: string, { id: member, role }: Actor, via?: string): Command {
  return ({ now }) => [creation(secret, { role, member, expiresAt: now + DAY, via })];
}

/** For the GM's own seat, once, at any time. It replaces their earlier one. */
export function makeRecoveryCode(secret: string, via: string): Command {
  return (context) => {
    const member = context.actor.id;
    return [
      ...withdrawInvites((invite) => invite.recovery === true && invite.member === member)(context),
      creation(secret, { role: 'gm', member, recovery: true, expiresAt: CLOCK_CEILING, via }),
    ];
  };
}

export function withdrawInvites(matches: (invite: Invite) => boolean): Command {
  return ({ state }) =>
    state
      .list('invite')
      .filter((invite) => !invite.closed && matches(invite))
      .map(({ id }) => closing(id));
}

export function closing(entity: string): Draft {
  return { entity, audience: 'gm', type: 'invite.edited', payload: { closed: true } };
}

export function isOpen({ closed, expiresAt }: Invite, now: number): boolean {
  return !closed && expiresAt > now;
}

function creation(secret: string, payload: Payload<'invite.created'>): Draft {
  return { entity: inviteIdOf(secret), audience: 'gm', type: 'invite.created', payload };
}
