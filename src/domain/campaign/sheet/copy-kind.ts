import * as z from 'zod/mini';
import { requireThat } from '../../changes/admission.js';
import { creates, edits, RETRACTION, type Payload, type Size } from '../../changes/change-type.js';
import { idSchema } from '../../changes/change.js';
import { foldFields, type Definition } from '../../changes/definition.js';
import type { Entity } from '../../changes/entity.js';
import { flag, name, text } from '../../changes/fields.js';
import { dependsOnCharacter } from './character-kind.js';
import { formula, sizeOfFormula, type Formula } from './formula.js';

/** The original's fields when it was copied, or when a GM last applied or dismissed its late edits. */
const copiedFields = z.strictObject({
  name,
  formula: z.optional(formula),
  group: z.optional(z.nullable(idSchema)),
  favourite: flag,
  deleted: flag,
  vitals: z.optional(
    z.strictObject({
      maximum: z.optional(z.int()),
      damage: z.int(),
      temporary: z.int(),
      defence: text(200),
      initiative: text(200),
      counters: z.record(text(40), z.int()),
      successes: z.int(),
      failures: z.int(),
      conditions: z.optional(z.array(name)),
    }),
  ),
  /** The fields of a modifier or resource, a skill's details, or a character's scores, as JSON by field name. */
  more: z.optional(z.record(text(40), z.string())),
});

/** The copy's id, or null if the part was added to the original late and a GM dismissed it. */
const to = z.nullable(idSchema);
const sizes = ({ seen }: { seen: { formula?: Formula } }): Size[] => sizeOfFormula(seen);

const types = {
  // `character` is the id of the new character, which is or owns the copy.
  'copy.created': creates({ character: idSchema, from: idSchema, to, seen: copiedFields }, { sizes }),
  'copy.edited': edits({ to, seen: copiedFields }, { sizes }),
  'copy.retracted': RETRACTION,
};

/** Ties one part of a replaced character to its copy, so that a GM can apply edits that arrive late. */
export type CopyRecord = Entity & Payload<'copy.created'>;

declare module '../../changes/entity.js' {
  interface Kinds {
    copy: { entity: CopyRecord; types: typeof types };
  }
}

export const copyKind: Definition<'copy'> = {
  noun: 'handed-over character',
  types,
  fold: foldFields,
  dependsOn: dependsOnCharacter,
  canUndo: true,
  copyWithCharacter: null,
  checkRights({ isGm }) {
    requireThat(isGm, 'Only a GM can hand a character over.');
    return ['gm'];
  },
};
