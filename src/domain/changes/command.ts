import type { RandomSource } from '../dice/random.js';
import { fail, ResultError } from '../result.js';
import type { Actor, Audience } from './audience.js';
import type { CampaignState } from './campaign-state.js';
import type { ChangeType, ParsedChange } from './change-type.js';
import { wordFor, type Entities, type Kind } from './entity.js';
import { canonicalJson } from './hash.js';

/** Everything that a command may read. Time and randomness are injected here. */
export interface CommandContext {
  readonly state: CampaignState;
  readonly actor: Actor;
  /** The time by the server's clock if known, so that a device with a wrong clock cannot misorder stamps. */
  readonly now: number;
  /** The device's own time, if different. Rolls display this, since the server may have no clock battery. */
  readonly localTime?: number;
  /** The device holds changes that this version cannot read, so `state` is only a part of the campaign. */
  readonly isOutdated?: boolean;
  readonly random: RandomSource;
  newId(): string;
}

/** A change before `runCommand` adds its id, campaign, author, action, stamp and version. */
export type Draft = ParsedChange & { readonly entity: string; readonly audience: Audience };

/** Turns what a user wants to do into drafts, or throws a `ResultError` with the reason. */
export type Command = (context: CommandContext) => Draft[];

/** Sorted ids for new entities, each prefixed with the author's id. Entities made together sort by id. */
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

/** The kinds that have a plain edit. */
type EditableKind = { [K in Kind]: `${K}.edited` extends ChangeType ? K : never }[Kind];

/** Drafts an edit of only the fields that differ, so that it cannot overwrite concurrent edits to others. */
export function editOf(
  state: CampaignState,
  kind: EditableKind,
  id: string,
  fields: object,
  type = `${kind}.edited` as ChangeType,
): Draft[] {
  const entity = existing(state, kind, id);
  const current = new Map(Object.entries(entity));
  const differing = Object.entries(fields).filter(
    ([key, value]) => value !== undefined && canonicalJson(value) !== canonicalJson(current.get(key) ?? null),
  );
  if (differing.length === 0) return [];
  return [
    {
      entity: id,
      audience: entity.audience,
      type,
      payload: Object.fromEntries(differing),
    } as Draft,
  ];
}
