import * as z from 'zod/mini';
import { creates, edits, type Payload } from '../../changes/change-type.js';
import { idSchema } from '../../changes/change.js';
import type { Definition } from '../../changes/definition.js';
import type { Entity } from '../../changes/entity.js';
import { flag } from '../../changes/fields.js';
import { always, requireGmForAccess, role, ROSTER_DEFAULTS } from './roster-defaults.js';

const types = {
  'invite.created': creates({
    role,
    expiresAt: z.int(),
    /** The member whose seat the invite links a device to. If absent, each use creates a new member. */
    member: z.optional(idSchema),
    recovery: flag,
    /** The device that made the invite. It may hold the secret, so removing it withdraws the invite. */
    via: z.optional(idSchema),
  }),
  'invite.edited': edits({ closed: z.literal(true) }, { altersAccess: always }),
};

export type Invite = Entity & Payload<'invite.created'> & { readonly closed?: boolean };

declare module '../../changes/entity.js' {
  interface Kinds {
    invite: { entity: Invite; types: typeof types };
  }
}

export const inviteKind: Definition<'invite'> = {
  ...ROSTER_DEFAULTS,
  noun: 'invite',
  types,
  checkRights: requireGmForAccess,
};
