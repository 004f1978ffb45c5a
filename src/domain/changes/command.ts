import type { RandomSource } from '../dice/random.js';
import { fail, ResultError } from '../result.js';
import type { Actor, Audience } from './audience.js';
import type { CampaignState } from './campaign-state.js';
import type { ParsedChange } from './change-type.js';
import { wordFor, type Entities, type Kind } from './entity.js';
import { canonicalJson } from './hash.js';

/** All that a command may know of the world. */
export interface CommandContext {
  readonly state: CampaignState;
  readonly actor: Actor;
  /** By the server's clock where that is known, so that one wrong device cannot disorder the stamps. */
  readonly now: number;
  /** By the device's own clock, if that differs. A roll shows it, since a server may have no clock battery. */
  readonly localTime?: number;
  /** The device holds changes that this version cannot read, so `state` is only a part of the campaign. */
  readonly isOutdated?: boolean;
  readonly random: RandomSource;
  newId(): string;
}

/** A change before it has its envelope. */
export type Draft = ParsedChange & { readonly entity: string; readonly audience: Audience };

/** Turns an intention into drafts, or abandons it with a reason. */
export type Command = (context: CommandContext) => Draft[];

/** Ids for new entities. They start with their author's, and those of one action sort in the order given. */
export function entityIds(context: CommandContext, count: number): string[] {
  return Array.from({ length: count }, () => `${context.actor.id}-${context.newId()}`).sort();
}

export function entityId(context: CommandContext): string {
  return entityIds(context, 1)[0] as string;
}

export function existing<K extends Kind>(state: CampaignState, kind: K, id: string): Entities[K] {
  const found = state.get(kind, id);
  if (found) return found;
  throw new ResultError(fail('not-found', `That ${wordFor(kind)} no longer exists.`));
}

/** Writes only what differs, so that an untouched field never overrules someone else's edit. */
export function editOf(state: CampaignState, kind: Kind, id: string, fields: object): Draft[] {
  const entity = existing(state, kind, id);
  const current = new Map(Object.entries(entity));
  const differing = Object.entries(fields).filter(
    ([key, value]) => value !== undefined && canonicalJson(value) !== canonicalJson(current.get(key)),
  );
  if (differing.length === 0) return [];
  return [
    {
      entity: id,
      audience: entity.audience,
      type: `${kind}.edited`,
      payload: Object.fromEntries(differing),
    } as Draft,
  ];
}
