import type { Actor } from '../changes/audience.js';
import { kindOf, type Change } from '../changes/change.js';
import type { Character, Kind } from '../changes/entity.js';

/** A player has their own characters, and a GM has them all. */
export function mayPlay(actor: Actor, character: Pick<Character, 'owner'> | undefined): boolean {
  return actor.role === 'gm' || character?.owner === actor.id;
}

/** A GM relays anyone's changes. A player's own joining was written by the server, and is not theirs to send. */
export function mayPush(actor: Actor, change: Change): boolean {
  const { author, type, payload } = change;
  if (actor.role === 'gm' || isEncryptedRemoval(change)) return true;
  if (type === 'device.created') return author === actor.id && payload['via'] === actor.device;
  return author === actor.id && type !== 'member.created';
}

/** Whether a change is the server's encrypted copy of one that alters access. */
export function isEncryptedRemoval({ type }: Change): boolean {
  return type === 'access.encrypted';
}

/** Whether a change has a say in who can reach the campaign, or in which server it is sent to. */
export function concernsMembership(change: Change): boolean {
  const kinds: readonly string[] = [
    'member',
    'device',
    'invite',
    'seatRequest',
    'token',
    'access',
  ] satisfies Kind[];
  return kinds.includes(kindOf(change)) || 'moved' in change.payload;
}

/** Whether a change removes a member or a device, lets a member back in, closes an invite or revokes a token. */
export function altersAccess({ type, payload }: Change): boolean {
  if (type === 'token.edited') return true;
  return /^(member|device|invite)\.edited$/.test(type) && ('removed' in payload || 'closed' in payload);
}
