import type { Arranged } from './arrangement.js';
import type { Audience } from './audience.js';
import type { Stamps } from './stamp.js';

/**
 * Every kind of entity, with its folded value and its change types. Each kind's file adds an entry by
 * declaration merging, so that this folder depends on no kind.
 */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- The kinds' files fill it in.
export interface Kinds {}

export type Kind = keyof Kinds;
export type Entities = { [K in Kind]: Kinds[K]['entity'] };

export interface Entity extends Arranged {
  readonly audience: Audience;
  readonly deleted?: boolean;
  /** Set along with `deleted` when the entity's creation was undone. */
  readonly undone?: boolean;
}

/** The fold of one entity's changes. It has no value until its creation has arrived. */
export interface View<K extends Kind = Kind> {
  readonly kind: K;
  readonly id: string;
  readonly stamps: Stamps;
  readonly value?: Entities[K];
  /** The entity has a change that only a later version can read. */
  readonly hasNewerChanges?: boolean;
}

/** The read access to a campaign that `admit` needs. */
export interface Lookup {
  view<K extends Kind>(kind: K, id: string): View<K> | undefined;
}

/** The last word of a kind's name, for a message: `skillGroup` gives `group`. */
export function wordFor(kind: string): string {
  return kind.replace(/^.*(?=[A-Z])/, '').toLowerCase();
}
