import * as z from 'zod/mini';
import { requireThat } from '../../changes/admission.js';
import { creates, edits, RETRACTION, type Payload, type Size } from '../../changes/change-type.js';
import { dependsOnNothing, foldFields, type Definition } from '../../changes/definition.js';
import type { Entity } from '../../changes/entity.js';
import { flag, MAX_NOTES_LENGTH, name, text } from '../../changes/fields.js';
import { MAX_DEFENCE_LENGTH } from '../../vitals.js';
import { formula, sizeOfFormula, type Formula } from '../sheet/formula.js';

export const MAX_CREATURE_SKILLS = 100;

const fields = {
  name,
  hitPoints: z.nullable(z.int().check(z.nonnegative())),
  /** This and the other text fields are empty strings when unset. */
  hitDice: text(200),
  defence: text(MAX_DEFENCE_LENGTH),
  initiative: text(200),
  notes: text(MAX_NOTES_LENGTH),
  skills: z.array(z.strictObject({ name, formula })),
};

function sizes({ skills = [] }: { skills?: { formula: Formula }[] }): Size[] {
  return [[skills.length, MAX_CREATURE_SKILLS, 'skills in a creature'], ...skills.flatMap(sizeOfFormula)];
}

const types = {
  'creature.created': creates(fields, { sizes }),
  'creature.edited': edits({ ...z.partial(z.object(fields)).shape, deleted: flag }, { sizes }),
  'creature.retracted': RETRACTION,
};

export type Creature = Entity & Payload<'creature.created'>;

declare module '../../changes/entity.js' {
  interface Kinds {
    creature: { entity: Creature; types: typeof types };
  }
}

export const creatureKind: Definition<'creature'> = {
  noun: 'creature',
  types,
  fold: foldFields,
  dependsOn: dependsOnNothing,
  canUndo: true,
  copyWithCharacter: null,
  checkRights(admission, { type }) {
    requireThat(admission.isGm, 'Only a GM can change the bestiary.');
    if (type !== 'creature.created') admission.need('creature');
    return ['gm'];
  },
};
