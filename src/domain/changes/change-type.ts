import * as z from 'zod/mini';
import type { Actor, Audience } from './audience.js';
import { idSchema, type Change } from './change.js';
import type { Kind, Kinds } from './entity.js';

/** The length of a list, its limit, and the words for its items in a refusal. */
export type Size = readonly [count: number, limit: number, what: string];

export const MAX_LISTED_IDS = 1000;

export function sizeOfIdList(ids: readonly string[] = []): Size[] {
  return [[ids.length, MAX_LISTED_IDS, 'entries in a list']];
}

/** How a type of change differs from the usual. A function here gets the stored change, of whatever version. */
export interface Traits<Payload = never> {
  /** The lists in the payload that have a limit. Schemas have none, since the fold must read whatever was stored. */
  sizes?(payload: Payload): Size[];
  /** For a creation: its entity's id is derived from something else, and so does not start with its author's. */
  readonly hasDerivedId?: true;
  /** For an edit: its entity needs no creation, so this may be its first change. */
  readonly needsNoCreation?: true;
  /** It is folded before the entity's other changes, whatever its stamp. */
  readonly foldsFirst?: true;
  /** The audiences that it may have, where a kind's types differ in that. */
  readonly audiences?: readonly Audience[];
  /** A player may write it, although the rest of its kind is the GMs'. */
  readonly isOpenToPlayers?: true;
  /** A GM's device writes it by itself, as the result of other changes. */
  readonly isDerived?: true;
  /** It may give a member rights for whose lack an earlier change was refused. */
  readonly mayLiftRefusals?: true;
  /** Whether it ends someone's access, or gives it back. */
  altersAccess?(change: Change): boolean;
  /** Whether the sockets of its entity, a member or a device, must close and authenticate again. */
  changesRights?(change: Change): boolean;
  /** Whether a player's device may send it to the server. Without this, it may send those that its member wrote. */
  playerMayPush?(change: Change, player: Actor): boolean;
}

export interface ChangeTypeDefinition<Schema extends z.ZodMiniType = z.ZodMiniType> extends Traits {
  readonly effect: 'create' | 'edit' | 'retract';
  /** The schema of the current version. It is strict, so that no field gets past the rights check unseen. */
  readonly payload: Schema;
}

type Defined<Shape extends z.core.$ZodLooseShape> = ChangeTypeDefinition<
  z.ZodMiniObject<Shape, z.core.$strict>
>;

type Define = <Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
  traits?: Traits<z.infer<Defined<Shape>['payload']>>,
) => Defined<Shape>;

function withEffect(effect: ChangeTypeDefinition['effect']): Define {
  return (shape, traits) => ({ ...traits, effect, payload: z.strictObject(shape) as never });
}

export const creates = withEffect('create');
export const edits = withEffect('edit');

/** Takes back the earlier changes that one action made to the entity. */
export const RETRACTION = withEffect('retract')({ action: idSchema, author: idSchema });

type TypesOfKinds = Kinds[Kind]['types'];
type KeysOfEach<Union> = Union extends unknown ? keyof Union : never;

export type ChangeType = KeysOfEach<TypesOfKinds> & string;

export type Payload<Type extends ChangeType> = TypesOfKinds extends infer Types
  ? Types extends Record<Type, { payload: infer Schema }>
    ? z.infer<Schema>
    : never
  : never;

export type Retraction = z.infer<typeof RETRACTION.payload>;

/** A change's type and payload, upgraded to the current version and checked against its schema. */
export type ParsedChange<Type extends ChangeType = ChangeType> = {
  [Each in Type]: { readonly type: Each; readonly payload: Payload<Each> };
}[Type];

export type ParsedChangeOf<K extends Kind> = ParsedChange<KeysOfEach<Kinds[K]['types']> & ChangeType>;
