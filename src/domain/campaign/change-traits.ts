import type { Actor } from '../changes/audience.js';
import type { Change } from '../changes/change.js';
import { definitionOf, typeOf } from './kinds.js';

// Questions about a stored change, for the sync loop and the server. Its kind's definition answers them.

export function isCreation(change: Pick<Change, 'type'>): boolean {
  return typeOf(change)?.effect === 'create';
}

export function mayBeFirst(change: Change): boolean {
  return isCreation(change) || typeOf(change)?.needsNoCreation === true;
}

/** The entities that a server must have before it can admit a change. */
export function dependenciesOf(change: Change): unknown[] {
  return [...(mayBeFirst(change) ? [] : [change.entity]), ...(definitionOf(change)?.dependsOn(change) ?? [])];
}

/** Whether a device may send a change to the server. A GM's may send anyone's. */
export function mayPush(actor: Actor, change: Change): boolean {
  return (
    actor.role === 'gm' || (typeOf(change)?.playerMayPush?.(change, actor) ?? change.author === actor.id)
  );
}

export function concernsMembership(change: Change): boolean {
  return definitionOf(change)?.concernsMembership?.(change) ?? false;
}

/** Whether a change removes a member or a device, lets a member back in, closes an invite or revokes a token. */
export function altersAccess(change: Change): boolean {
  return typeOf(change)?.altersAccess?.(change) ?? false;
}
