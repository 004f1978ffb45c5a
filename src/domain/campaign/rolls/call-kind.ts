import * as z from 'zod/mini';
import { requireThat } from '../../changes/admission.js';
import type { Audience } from '../../changes/audience.js';
import { creates, edits, RETRACTION, sizeOfIdList, type Payload } from '../../changes/change-type.js';
import { idSchema } from '../../changes/change.js';
import { foldFields, type Definition } from '../../changes/definition.js';
import type { Entity } from '../../changes/entity.js';
import { flag, name } from '../../changes/fields.js';
import { dependsOnCharacter } from '../sheet/character-kind.js';
import { checkRoller, marks, source } from './roll-kind.js';

const MAX_RAISES = 20;

const types = {
  'call.created': creates(
    {
      name,
      characters: z.array(idSchema),
      visibility: z.enum(['public', 'private']),
      /** For a save or resistance roll: the key of the attack that calls for it, and the save's ability. */
      resists: z.optional(idSchema),
      ability: z.optional(name),
    },
    { sizes: ({ characters }) => sizeOfIdList(characters) },
  ),
  'call.edited': edits({ ended: z.boolean() }),
  'call.answered': edits({
    character: idSchema,
    total: z.int(),
    marks,
    source,
    /** The total is the character's answer with a point spent on it. */
    raises: flag,
  }),
  'call.retracted': RETRACTION,
};

/** `action` is the action of the roll that gave the answer. */
export type CallAnswer = Payload<'call.answered'> & {
  readonly action: string;
  readonly audience: Audience;
  /** The actions of the rolls whose totals this one has raised. */
  readonly raised?: readonly string[];
};

/** A GM's request that some characters roll a skill. */
export interface Call extends Entity, Payload<'call.created'> {
  readonly ended?: boolean;
  readonly answers: readonly CallAnswer[];
}

declare module '../../changes/entity.js' {
  interface Kinds {
    call: { entity: Call; types: typeof types };
  }
}

export const callKind: Definition<'call'> = {
  noun: 'call',
  types,
  dependsOn: dependsOnCharacter,
  // An answer is retracted only by striking its roll out.
  canUndo: false,
  copyWithCharacter: null,
  checkRights(admission, { type, payload }) {
    requireThat(
      admission.isGm || type === 'call.answered' || type === 'call.retracted',
      'Only a GM can call for a roll.',
    );
    if (type === 'call.created') return ['all'];
    const { characters } = admission.need('call');
    if (type === 'call.edited') return ['all'];
    if (type === 'call.retracted') return checkRoller(admission);
    requireThat(characters.includes(payload.character), 'That character was not called on.');
    return checkRoller(admission, payload.character);
  },
  fold(value, step) {
    const { type, payload } = step.parsed;
    if (type !== 'call.answered') {
      const call = foldFields(value, step);
      return call && { ...call, answers: value?.answers ?? [] };
    }
    if (!value || step.retracted) return value;
    const { action, audience } = step.change;
    const first = value.answers.find(({ character }) => character === payload.character);
    if (first && payload.raises && first.audience === audience) {
      const raised = {
        ...first,
        total: payload.total,
        action,
        raised: [...(first.raised ?? []), first.action].slice(-MAX_RAISES),
      };
      return { ...value, answers: value.answers.map((each) => (each === first ? raised : each)) };
    }
    // Only a character's first answer counts, so rolling again gains nothing.
    return first || payload.raises
      ? value
      : { ...value, answers: [...value.answers, { ...payload, action, audience }] };
  },
};
