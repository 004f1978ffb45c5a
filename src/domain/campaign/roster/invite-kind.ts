import * as z from 'zod/mini';
import { creates, edits, type Payload } from '../../changes/change-type.js';
import { idSchema } from '../../changes/change.js';
import type { Definition } from '../../changes/definition.js';
import type { Entity } from '../../changes/entity.js';
import { flag } from '../../changes/fields.js';
import { always, checkGmLetsIn, role, ROSTER_DEFAULTS } from './roster-defaults.js';

const types = {
  'invite.created': creates({
    role,
    expiresAt: z.int(),
    /** The seat that it gives to one more device. Without one it makes a new member each time. */
    member: z.optional(idSchema),
    recovery: flag,
    /** The device that made it. Whoever finds that device may learn the secret, so the invite ends with it. */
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
  checkRights: checkGmLetsIn,
};
