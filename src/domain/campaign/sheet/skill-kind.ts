import * as z from 'zod/mini';
import type { Audience } from '../../changes/audience.js';
import { creates, edits, RETRACTION, type Payload } from '../../changes/change-type.js';
import { idSchema } from '../../changes/change.js';
import type { Draft } from '../../changes/command.js';
import { foldFields, type Definition } from '../../changes/definition.js';
import type { Entity } from '../../changes/entity.js';
import { flag, name, text } from '../../changes/fields.js';
import { dependsOnCharacter } from './character-kind.js';
import { formula, sizeOfFormula } from './formula.js';
import { checkSheetPart, partsToCopy } from './sheet-part.js';
import { detailFields, setDetailsOf, sizesOfDetails, type SkillDetails } from './skill-details.js';

const sizes = sizeOfFormula;
const group = z.nullable(idSchema);

const types = {
  'skill.created': creates({ character: idSchema, name, group, formula }, { sizes }),
  'skill.edited': edits(
    { name: z.optional(name), group: z.optional(group), formula: z.optional(formula), deleted: flag },
    { sizes },
  ),
  'skill.arranged': edits({ position: z.optional(z.number()), favourite: flag }),
  'skill.described': edits(detailFields, { sizes: sizesOfDetails }),
  /** Gives the skill the roll that follows from a score or attribute. `from` is the expression that it replaces. */
  'skill.derived': edits({ name, formula, from: text(200) }, { sizes }),
  'skill.retracted': RETRACTION,
};

export type Skill = Entity & Payload<'skill.created'> & Payload<'skill.arranged'> & SkillDetails;

declare module '../../changes/entity.js' {
  interface Kinds {
    skill: { entity: Skill; types: typeof types };
  }
}

export const skillKind: Definition<'skill'> = {
  noun: 'skill',
  types,
  fold(value, step) {
    if (step.parsed.type !== 'skill.derived') return foldFields(value, step);
    const { name, formula, from } = step.parsed.payload;
    // A roll that another device has set by hand meanwhile stays.
    const applies =
      value && !step.retracted && [from, value.derived?.expression].includes(value.formula.expression);
    return applies ? { ...value, formula, derived: { name, expression: formula.expression } } : value;
  },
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
        cost: undefined,
        ...setDetailsOf(skill, copy.newIds),
        character: copy.to,
        group: copy.newIds.get(skill.group ?? '') ?? null,
      }),
    ),
};

export function skillDrafts(entity: string, audience: Audience, skill: Omit<Skill, keyof Entity>): Draft[] {
  const { character, name, group, formula, favourite } = skill;
  const details = setDetailsOf(skill);
  const drafts: Draft[] = [
    { entity, audience, type: 'skill.created', payload: { character, name, group, formula } },
  ];
  if (favourite) drafts.push({ entity, audience, type: 'skill.arranged', payload: { favourite } });
  if (Object.keys(details).length > 0)
    drafts.push({ entity, audience, type: 'skill.described', payload: details });
  return drafts;
}
