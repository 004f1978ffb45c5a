import type { Actor } from '../../changes/audience.js';
import type { Payload } from '../../changes/change-type.js';
import type { Command, Draft } from '../../changes/command.js';
import { CLOCK_CEILING } from '../../changes/stamp.js';
import { inviteIdOf } from './ids.js';
import type { Invite } from './invite-kind.js';

const DAY = 24 * 60 * 60 * 1000;

/** An invite for any number of new players, valid for a week. `via` is the creating device or API token. */
export function invitePlayers(secret: string, via?: string): Command {
  return ({ now }) => [creation(secret, { role: 'player', expiresAt: now + 7 * DAY, via })];
}

/** A single-use invite for a new GM, valid for a day. */
export function inviteGm(secret: string, via: string): Command {
  return ({ now }) => [creation(secret, { role: 'gm', expiresAt: now + DAY, via })];
}

/** A single-use invite that links another device to a member's seat, valid for a day. */
export function inviteToSeat(secret: string, { id: member, role }: Actor, via?: string): Command {
  return ({ now }) => [creation(secret, { role, member, expiresAt: now + DAY, via })];
}

/** A single-use invite to the GM's own seat that never expires. It replaces their previous recovery code. */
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
