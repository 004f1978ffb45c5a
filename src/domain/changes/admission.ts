import { fail, ResultError } from '../result.js';
import { canRead, type Actor } from './audience.js';
import type { Change } from './change.js';
import { wordFor, type Entities, type Kind, type Lookup } from './entity.js';

export function requireThat(holds: boolean, message: string): void {
  if (!holds) throw new ResultError(fail('forbidden', message));
}

/** One change that is being judged, with what a kind's rights check may ask about. */
export class Admission {
  readonly isGm: boolean;
  /** The id of the entity for whose lack the change is put off. */
  awaits: string | undefined;

  constructor(
    readonly change: Change,
    readonly actor: Actor,
    readonly campaign: Lookup,
  ) {
    this.isGm = actor.role === 'gm';
  }

  /** An entity that the actor may not read is answered exactly like one that does not exist. */
  need<K extends Kind>(kind: K, id = this.change.entity): Entities[K] {
    const value = this.campaign.view(kind, id)?.value;
    return value && canRead(this.actor, value.audience) ? value : this.putOff(kind, id);
  }

  putOff(kind: string, id: string): never {
    this.awaits = id;
    throw new ResultError(fail('not-found', `The ${wordFor(kind)} is not known.`));
  }
}
