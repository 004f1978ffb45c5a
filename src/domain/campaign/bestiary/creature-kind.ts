import * as z from 'zod/mini';
import { requireThat } from '../../changes/admission.js';
import { creates, edits, RETRACTION, type Payload, type Size } from '../../changes/change-type.js';
import { dependsOnNothing, foldFields, type Definition } from '../../changes/definition.js';
import type { Entity } from '../../changes/entity.js';
import { flag, MAX_NOTES_LENGTH, name, text } from '../../changes/fields.js';
import { MAX_DEFENCE_LENGTH } from '../../vitals.js';
import { formula, sizeOfFormula, type Formula } from '../sheet/formula.js';
import {
  actionKeyOf,
  creatureAction,
  MAX_ACTION_KEY,
  MAX_ACTIONS_IN_CREATURE,
  sizesOfAction,
  sizesOfFigures,
  statBlockFigures,
  type CreatureAction,
  type StatBlock,
} from './stat-block.js';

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
  'creature.described': edits(statBlockFigures.shape, { sizes: sizesOfFigures }),
  /** Each edit replaces, removes or adds one action, so that two GMs can edit different ones apart. */
  'creature.actions-edited': edits(
    { edits: z.array(z.strictObject({ key: text(MAX_ACTION_KEY), action: z.nullable(creatureAction) })) },
    {
      sizes: ({ edits }) => [
        [edits.length, 2 * MAX_ACTIONS_IN_CREATURE, 'edits of actions at once'],
        ...edits.flatMap(({ action }) => (action ? sizesOfAction(action) : [])),
      ],
    },
  ),
  'creature.retracted': RETRACTION,
};

export type Creature = Entity & Payload<'creature.created'> & StatBlock;

export type ActionEdit = Payload<'creature.actions-edited'>['edits'][number];

declare module '../../changes/entity.js' {
  interface Kinds {
    creature: { entity: Creature; types: typeof types };
  }
}

export const creatureKind: Definition<'creature'> = {
  noun: 'creature',
  types,
  fold(value, step) {
    if (step.parsed.type !== 'creature.actions-edited') return foldFields(value, step);
    if (!value || step.retracted) return value;
    return { ...value, actions: step.parsed.payload.edits.reduce(withEdit, value.actions ?? []) };
  },
  sizes: ({ actions = [] }) => [
    [actions.length, MAX_ACTIONS_IN_CREATURE, 'actions and traits in a creature'],
  ],
  dependsOn: dependsOnNothing,
  canUndo: true,
  copyWithCharacter: null,
  checkRights(admission, { type }) {
    requireThat(admission.isGm, 'Only a GM can change the bestiary.');
    if (type !== 'creature.created') admission.need('creature');
    return ['gm'];
  },
};

/** An edited action keeps its place, also under a new name. */
function withEdit(
  actions: readonly CreatureAction[],
  { key, action }: ActionEdit,
): readonly CreatureAction[] {
  const isReplaced = (each: CreatureAction): boolean =>
    [key, action && actionKeyOf(action)].includes(actionKeyOf(each));
  const place = actions.findIndex(isReplaced);
  const others = actions.filter((each) => !isReplaced(each));
  return action ? others.toSpliced(place < 0 ? others.length : place, 0, action) : others;
}
