import * as z from 'zod/mini';
import { requireThat, type Admission } from '../../changes/admission.js';
import type { Actor } from '../../changes/audience.js';
import { creates, edits, RETRACTION, type Payload, type Size } from '../../changes/change-type.js';
import { idSchema, type Change } from '../../changes/change.js';
import type { Draft } from '../../changes/command.js';
import { dependsOnNothing, foldFields, type Definition } from '../../changes/definition.js';
import type { Entity } from '../../changes/entity.js';
import { flag, name, text } from '../../changes/fields.js';

const MAX_BUILD_ENTRIES = 100;

/** The numbers that a sheet's skills were worked out from, kept for the next level. */
export const build = z.strictObject({
  level: z.int(),
  scores: z.record(text(40), z.int()),
  /** By skill name: 1 for proficiency, and 2 for expertise. */
  proficiencies: z.record(text(80), z.int()),
  jackOfAllTrades: z.boolean(),
});

export type Build = z.infer<typeof build>;

export function sizesOfBuild(payload: { readonly build?: Build }): Size[] {
  const { scores = {}, proficiencies = {} } = payload.build ?? {};
  return [scores, proficiencies].map((each) => [
    Object.keys(each).length,
    MAX_BUILD_ENTRIES,
    'scores or proficiencies',
  ]);
}

const types = {
  'character.created': creates({ name, owner: idSchema }),
  'character.edited': edits({ name: z.optional(name), deleted: flag }),
  'character.arranged': edits({ position: z.number() }),
  'character.built': edits({ build }, { sizes: sizesOfBuild }),
  /** The level of a character whose sheet was not made from scores. */
  'character.levelled': edits({ level: z.int() }),
  'character.handed-over': edits({ owner: idSchema }, { mayLiftRefusals: true }),
  /** A copy with another audience has replaced the character, which is now permanently deleted. */
  'character.replaced': edits({}),
  // A retraction may undo a hand-over, which gives the previous owner their rights back.
  'character.retracted': { ...RETRACTION, mayLiftRefusals: true as const },
};

export type Character = Entity &
  Payload<'character.created'> & {
    readonly replaced?: boolean;
    readonly build?: Build;
    readonly level?: number;
  };

declare module '../../changes/entity.js' {
  interface Kinds {
    character: { entity: Character; types: typeof types };
  }
}

export const characterKind: Definition<'character'> = {
  noun: 'character',
  types,
  dependsOn: dependsOnNothing,
  canUndo: true,
  checkRights(admission, { type, payload }) {
    const handsOver = type === 'character.handed-over' || type === 'character.replaced';
    requireThat(admission.isGm || !handsOver, 'Only a GM can hand a character over.');
    if (type !== 'character.created') return [needOwnCharacter(admission, admission.change.entity).audience];
    requireThat(
      controlsCharacter(admission.actor, payload),
      'A player can make characters only for themself.',
    );
    return admission.isGm ? ['all', 'gm'] : ['all'];
  },
  fold(value, step) {
    const next = foldFields(value, step);
    const isReplaced = next?.replaced ?? (step.parsed.type === 'character.replaced' && !step.retracted);
    // A late restore must not bring a character back beside the copy that has replaced it.
    return next && isReplaced ? { ...next, deleted: true, replaced: true } : next;
  },
  // `copyCharacter` drafts the creation, since the copy's name and owner are the caller's choice.
  copyWithCharacter({ state }, { from, to, audience }) {
    const { build, level } = state.get('character', from) ?? {};
    const drafts: (Draft | undefined)[] = [
      build && { entity: to, audience, type: 'character.built', payload: { build } },
      level === undefined
        ? undefined
        : { entity: to, audience, type: 'character.levelled', payload: { level } },
    ];
    return drafts.filter((draft) => draft !== undefined);
  },
};

/** Whether the actor controls a character: a player controls their own, and a GM controls all. */
export function controlsCharacter(actor: Actor, character: Pick<Character, 'owner'> | undefined): boolean {
  return actor.role === 'gm' || character?.owner === actor.id;
}

export function needOwnCharacter(admission: Admission, id: string): Character {
  const character = admission.need('character', id);
  requireThat(controlsCharacter(admission.actor, character), `${character.name} belongs to someone else.`);
  return character;
}

/** For a kind whose payloads name their character in the field `character`. */
export function dependsOnCharacter({ payload }: Change): unknown[] {
  return [payload['character']];
}
