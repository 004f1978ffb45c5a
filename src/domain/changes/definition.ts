import { Admission } from './admission.js';
import type { Audience } from './audience.js';
import type { ChangeTypeDefinition, ParsedChange, ParsedChangeOf, Size } from './change-type.js';
import type { Change } from './change.js';
import type { CommandContext, Draft } from './command.js';
import type { Entities, Kind, Kinds } from './entity.js';

/** The IndexedDB collections that hold folded entities. */
export const VIEW_COLLECTIONS = [
  'campaigns',
  'characters',
  'skillGroups',
  'skills',
  'encounters',
  'creatures',
] as const;
export type ViewCollection = (typeof VIEW_COLLECTIONS)[number];

/** One change, as the fold of its entity meets it. */
export interface FoldStep<K extends Kind = Kind> {
  readonly change: Pick<Change, 'entity' | 'audience' | 'stamp' | 'author' | 'action'>;
  readonly parsed: ParsedChangeOf<K>;
  readonly effect: ChangeTypeDefinition['effect'];
  /** A later retraction takes this change back. */
  readonly retracted: boolean;
}

/** A character that is being copied. */
export interface CharacterCopy {
  readonly from: string;
  readonly to: string;
  readonly audience: Audience;
  /** The id of each copied entity's copy. A kind adds its own, for the kinds that come after it. */
  readonly newIds: Map<string, string>;
}

/** All that the app and the server know about one kind of entity. */
export interface Definition<K extends Kind> {
  /** What the list of refused changes calls one. */
  readonly noun: string;
  readonly collection: ViewCollection;
  readonly types: Kinds[K]['types'];
  /** Refuses a change that the actor may not make. Otherwise it returns the audiences that the change may have. */
  checkRights(admission: Admission, parsed: ParsedChangeOf<K>): readonly Audience[];
  /** Must never throw, and never give another result for changes that a release has stored. */
  fold(value: Entities[K] | undefined, step: FoldStep<K>): Entities[K] | undefined;
  /** The other entities that must have reached the server before this change can. */
  dependsOn(change: Change): unknown[];
  /** It can be undone only if one of its types is a retraction. */
  readonly canUndo: boolean;
  /** Drafts this kind's part of a character's copy. It is `null` for a kind that is no part of a character. */
  readonly copyWithCharacter: ((context: CommandContext, copy: CharacterCopy) => Draft[]) | null;

  /** The same result as `fold` over all the steps, for a kind that has a faster way. */
  foldAll?(steps: readonly FoldStep<K>[]): Entities[K] | undefined;
  /** What else an undo has to write, besides its retractions. */
  afterUndo?(context: CommandContext, change: Change, action: readonly Change[]): Draft[];
  /** The lists in the entity that have a limit, as far as this change's audience can see them. */
  sizes?(entity: Entities[K], step: FoldStep<K>): Size[];
  /** Whether a change has a say in who can reach the campaign, or in which server it is sent to. */
  concernsMembership?(change: Change): boolean;
  /** Its changes are steps of play that are replayed in order, so its history is far longer than others'. */
  readonly isReplayed?: true;
}

/** The fold of most kinds: a creation or an edit sets the fields that its payload has. */
export function foldFields<K extends Kind>(
  value: Entities[K] | undefined,
  step: FoldStep<K>,
): Entities[K] | undefined {
  const { change, effect, retracted } = step;
  const { payload } = step.parsed as ParsedChange;
  if (effect !== 'create') return value && effect === 'edit' && !retracted ? { ...value, ...payload } : value;
  // An undone creation stays as a deleted entity, so that changes which refer to it can still be judged.
  const undone = retracted && { deleted: true, undone: true };
  const fields = {
    created: change.stamp,
    ...value,
    ...payload,
    id: change.entity,
    audience: change.audience,
  };
  return { ...fields, ...undone } as Entities[K];
}

export const dependsOnNothing = (): unknown[] => [];
