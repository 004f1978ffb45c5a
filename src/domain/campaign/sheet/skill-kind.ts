import * as z from 'zod/mini';
import type { Audience } from '../../changes/audience.js';
import { creates, edits, RETRACTION, type Payload } from '../../changes/change-type.js';
import { idSchema } from '../../changes/change.js';
import type { Draft } from '../../changes/command.js';
import { foldFields, type Definition } from '../../changes/definition.js';
import type { Entity } from '../../changes/entity.js';
import { flag, name } from '../../changes/fields.js';
import { dependsOnCharacter } from './character-kind.js';
import { formula, sizeOfFormula } from './formula.js';
import { checkSheetPart, partsToCopy } from './sheet-part.js';

const sizes = sizeOfFormula;
const group = z.nullable(idSchema);

const types = {
  'skill.created': creates({ character: idSchema, name, group, formula }, { sizes }),
  'skill.edited': edits(
    { name: z.optional(name), group: z.optional(group), formula: z.optional(formula), deleted: flag },
    { sizes },
  ),
  'skill.arranged': edits({ position: z.optional(z.number()), favourite: flag }),
  'skill.retracted': RETRACTION,
};

export type Skill = Entity & Payload<'skill.created'> & Payload<'skill.arranged'>;

declare module '../../changes/entity.js' {
  interface Kinds {
    skill: { entity: Skill; types: typeof types };
  }
}

export const skillKind: Definition<'skill'> = {
  noun: 'skill',
  types,
  fold: foldFields,
  dependsOn: dependsOnCharacter,
  canUndo: true,
  checkRights(admission, { type, payload }) {
    const { character } = type === 'skill.created' ? payload : admission.need('skill');
    return checkSheetPart(admission, character, payload);
  },
  copyWithCharacter: (context, copy) =>
    partsToCopy(context, 'skill', copy).flatMap(([entity, skill]) =>
      skillDrafts(entity, copy.audience, {
        ...skill,
        character: copy.to,
        group: copy.newIds.get(skill.group ?? '') ?? null,
      }),
    ),
};

export function skillDrafts(
  entity: string,
  audience: Audience,
  { character, name, group, formula, favourite }: Omit<Skill, keyof Entity>,
): Draft[] {
  const creation: Draft = {
    entity,
    audience,
    type: 'skill.created',
    payload: { character, name, group, formula },
  };
  return favourite
    ? [creation, { entity, audience, type: 'skill.arranged', payload: { favourite } }]
    : [creation];
}
