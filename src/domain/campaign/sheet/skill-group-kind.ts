import * as z from 'zod/mini';
import { creates, edits, RETRACTION, type Payload } from '../../changes/change-type.js';
import { idSchema } from '../../changes/change.js';
import { foldFields, type Definition } from '../../changes/definition.js';
import type { Entity } from '../../changes/entity.js';
import { flag, name } from '../../changes/fields.js';
import { dependsOnCharacter } from './character-kind.js';
import { formula, sizeOfFormula } from './formula.js';
import { checkSheetPart, partsToCopy } from './sheet-part.js';

const sizes = sizeOfFormula;

const types = {
  'skillGroup.created': creates({ character: idSchema, name, formula }, { sizes }),
  'skillGroup.edited': edits(
    { name: z.optional(name), formula: z.optional(formula), deleted: flag },
    { sizes },
  ),
  'skillGroup.arranged': edits({ position: z.number() }),
  'skillGroup.retracted': RETRACTION,
};

export type SkillGroup = Entity & Payload<'skillGroup.created'>;

declare module '../../changes/entity.js' {
  interface Kinds {
    skillGroup: { entity: SkillGroup; types: typeof types };
  }
}

export const skillGroupKind: Definition<'skillGroup'> = {
  noun: 'group',
  types,
  fold: foldFields,
  dependsOn: dependsOnCharacter,
  canUndo: true,
  checkRights(admission, { type, payload }) {
    const { character } = type === 'skillGroup.created' ? payload : admission.need('skillGroup');
    return checkSheetPart(admission, character, payload);
  },
  copyWithCharacter: (context, copy) =>
    partsToCopy(context, 'skillGroup', copy).map(([entity, { name, formula }]) => ({
      entity,
      audience: copy.audience,
      type: 'skillGroup.created',
      payload: { character: copy.to, name, formula },
    })),
};
