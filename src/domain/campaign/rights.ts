import type { Actor } from './audience.js';
import type { Change } from './change.js';
import type { Character } from './entities.js';

/** A player has their own characters, and a GM has them all. */
export function mayPlay(actor: Actor, character: Pick<Character, 'owner'> | undefined): boolean {
  return actor.role === 'gm' || character?.owner === actor.id;
}

/** A GM relays anyone's changes. A player's own joining was written by the server, and is not theirs to send. */
export function mayPush(actor: Actor, { author, type }: Change): boolean {
  return actor.role === 'gm' || (author === actor.id && type !== 'member.created');
}

/** Whether a change removes a member or a device, lets a member back in, closes an invite or revokes a token. */
export function altersAccess({ type, payload }: Change): boolean {
  if (type === 'token.edited') return true;
  return /^(member|device|invite)\.edited$/.test(type) && ('removed' in payload || 'closed' in payload);
}
