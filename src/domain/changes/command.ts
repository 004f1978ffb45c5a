import type { RandomSource } from '../dice/random.js';
import { attempt, ResultError, fail, unwrap, type Result } from '../result.js';
import { admit } from '../campaign/admit.js';
import type { Actor, Audience } from './audience.js';
import { viewKey, type CampaignState } from './campaign-state.js';
import { kindOf, sealChange, type Change } from './change.js';
import type { Entities, Kind, Lookup, View } from './entity.js';
import { MAX_NAME_LENGTH } from './fields.js';
import { foldNext } from '../campaign/fold.js';
import { canonicalJson } from './hash.js';
import type { ParsedChange } from '../campaign/payloads.js';
import { currentVersion } from './versions.js';
import { nextStamp } from './stamp.js';

/** All that a command may know of the world. */
export interface CommandContext {
  readonly state: CampaignState;
  readonly actor: Actor;
  /** By the server's clock where that is known, so that one wrong device cannot disorder the stamps. */
  readonly now: number;
  /** By the device's own clock, if that differs. A roll shows it, since a server may have no clock battery. */
  readonly localTime?: number;
  readonly random: RandomSource;
  newId(): string;
}

/** A change before it has its envelope. */
export type Draft = ParsedChange & { readonly entity: string; readonly audience: Audience };

/** Turns an intention into drafts, or abandons it with a reason. */
export type Command = (context: CommandContext) => Draft[];

/** Runs a command as one action. Either every change is admitted, or there are none. */
export function runCommand(command: Command, context: CommandContext): Result<Change[]> {
  return attempt(() => {
    const { actor, now } = context;
    const action = context.newId();
    const drafted = new Map<string, View>();
    const state: Lookup = {
      view: <K extends Kind>(kind: K, id: string) =>
        (drafted.get(viewKey(kind, id)) as View<K> | undefined) ?? context.state.view(kind, id),
    };
    return command(context).map((draft) => {
      const kind = kindOf(draft) as Kind;
      const view = state.view(kind, draft.entity) ?? { kind, id: draft.entity, stamps: {} };
      const stamp = nextStamp(view.stamps, draft.audience, now);
      const envelope = {
        campaign: context.state.id,
        author: actor.id,
        action,
        stamp,
        version: currentVersion(draft.type),
      };
      const change = sealChange({ ...draft, ...envelope });
      const verdict = admit(change, actor, state);
      if (verdict.status !== 'admitted') throw new ResultError({ ok: false, error: verdict.error });
      drafted.set(viewKey(kind, draft.entity), foldNext(view, change));
      return change;
    });
  });
}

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
  throw new ResultError(
    fail('not-found', `That ${kind === 'skillGroup' ? 'group' : kind} no longer exists.`),
  );
}

/** Writes only what differs, so that an untouched field never overrules someone else's edit. */
export function editOf(
  state: CampaignState,
  kind: 'character' | 'skillGroup' | 'skill' | 'creature',
  id: string,
  fields: object,
): Draft[] {
  const entity = existing(state, kind, id);
  const current = new Map(Object.entries(entity));
  const differing = Object.entries(fields).filter(
    ([key, value]) => value !== undefined && canonicalJson(value) !== canonicalJson(current.get(key)),
  );
  if (differing.length === 0) return [];
  return [
    { entity: id, audience: entity.audience, type: `${kind}.edited`, payload: Object.fromEntries(differing) },
  ];
}

export function checkName(text: string): Result<string> {
  const name = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  if (name === '') return fail('invalid-name', 'Enter a name.', { field: 'name' });
  if (name.length <= MAX_NAME_LENGTH) return { ok: true, value: name };
  return fail('invalid-name', `A name can have at most ${MAX_NAME_LENGTH} characters.`, { field: 'name' });
}

export function cleanName(text: string): string {
  return unwrap(checkName(text));
}
