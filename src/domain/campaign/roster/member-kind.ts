import * as z from 'zod/mini';
import { requireThat } from '../../changes/admission.js';
import { creates, edits, type Payload } from '../../changes/change-type.js';
import { foldFields, type Definition } from '../../changes/definition.js';
import type { Entity } from '../../changes/entity.js';
import { flag, name } from '../../changes/fields.js';
import { role, ROSTER_DEFAULTS } from './roster-defaults.js';

const types = {
  'member.created': creates(
    { name, role },
    // A server that lost the member recreates them with a later stamp, and earlier removals must still apply.
    { foldsFirst: true, playerMayPush: () => false },
  ),
  'member.edited': edits(
    // A GM cannot be demoted, since their devices already hold the GM-only data.
    { name: z.optional(name), role: z.optional(z.literal('gm')), removed: flag },
    {
      altersAccess: ({ payload }) => 'removed' in payload,
      changesRights: ({ payload }) => Boolean(payload['removed'] ?? payload['role']),
    },
  ),
};

export type Member = Entity & Payload<'member.created'> & { readonly removed?: boolean };

declare module '../../changes/entity.js' {
  interface Kinds {
    member: { entity: Member; types: typeof types };
  }
}

export const memberKind: Definition<'member'> = {
  ...ROSTER_DEFAULTS,
  noun: 'member',
  types,
  // Joining again, on a server that had lost the member, must not undo a new name or role.
  fold: (value, step) => (value && step.effect === 'create' ? value : foldFields(value, step)),
  checkRights(admission, { type, payload }) {
    const isEdit = type === 'member.edited';
    const renamesSelf =
      isEdit && admission.change.entity === admission.actor.id && Object.keys(payload).join() === 'name';
    requireThat(admission.isGm || renamesSelf, 'Only a GM can change the campaign and its members.');
    // A healing server receives a removal before the member's creation, so the member never regains access.
    if (isEdit && !('removed' in payload)) admission.need('member');
    return ['all'];
  },
};
