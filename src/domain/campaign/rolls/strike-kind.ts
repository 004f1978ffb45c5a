import * as z from 'zod/mini';
import { requireThat } from '../../changes/admission.js';
import { canRead } from '../../changes/audience.js';
import { creates, type Payload } from '../../changes/change-type.js';
import { idSchema } from '../../changes/change.js';
import { dependsOnNothing, foldFields, type Definition } from '../../changes/definition.js';
import type { Entity } from '../../changes/entity.js';
import { hashText } from '../../changes/hash.js';

/** Every `strike.set` is a creation that carries the full state, so the latest one wins. */
const types = {
  'strike.set': creates({ roll: idSchema, roller: idSchema, struck: z.boolean() }, { hasDerivedId: true }),
};

/** Whether a roll is struck out. `by` is the member who last set that. */
export type Strike = Entity & Payload<'strike.set'> & { readonly by: string };

declare module '../../changes/entity.js' {
  interface Kinds {
    strike: { entity: Strike; types: typeof types };
  }
}

export const strikeKind: Definition<'strike'> = {
  noun: 'struck roll',
  types,
  fold: (value, step) => ({ ...(foldFields(value, step) as Strike), by: step.change.author }),
  dependsOn: dependsOnNothing,
  canUndo: false,
  copyWithCharacter: null,
  checkRights({ isGm, actor, change: { entity, audience }, campaign }, { payload: { roll, roller } }) {
    requireThat(isGm || roller === actor.id, 'A player can strike out only their own rolls.');
    requireThat(
      entity === strikeIdOf({ id: roll, author: roller, audience }),
      'That is another roll’s strike.',
    );
    if (!canRead(actor, audience)) return [];
    const { struck, by } = campaign.view('strike', entity)?.value ?? {};
    requireThat(isGm || !struck || by === roller, 'Only a GM can restore a roll that a GM struck out.');
    return [audience];
  },
};

/** The id hashes the roll's author and audience, so the server can verify both without loading the roll. */
export function strikeIdOf(roll: { id: string; author: string; audience: string }): string {
  return hashText(`strike:${roll.id}:${roll.author}:${roll.audience}`);
}
