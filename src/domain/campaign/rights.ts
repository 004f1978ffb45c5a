import type { Actor } from './audience.js';
import type { Character } from './entities.js';

/** A player has their own characters, and a GM has them all. */
export function mayPlay(actor: Actor, character: Pick<Character, 'owner'> | undefined): boolean {
  return actor.role === 'gm' || character?.owner === actor.id;
}
