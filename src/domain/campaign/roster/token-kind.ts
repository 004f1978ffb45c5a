import * as z from 'zod/mini';
import { requireThat } from '../../changes/admission.js';
import { creates, edits, type Payload } from '../../changes/change-type.js';
import { idSchema } from '../../changes/change.js';
import type { Definition } from '../../changes/definition.js';
import type { Entity } from '../../changes/entity.js';
import { name } from '../../changes/fields.js';
import { always, ROSTER_DEFAULTS } from './roster-defaults.js';

const types = {
  'token.created': creates({
    member: idSchema,
    label: name,
    /** An onlooker reads only what is public, and writes nothing. */
    onlooker: z.boolean(),
    /** The device that made the token. Removing that device revokes the token. */
    via: z.optional(idSchema),
  }),
  'token.edited': edits({ deleted: z.literal(true) }, { altersAccess: always }),
};

export type ApiToken = Entity & Payload<'token.created'>;

declare module '../../changes/entity.js' {
  interface Kinds {
    token: { entity: ApiToken; types: typeof types };
  }
}

export const tokenKind: Definition<'token'> = {
  ...ROSTER_DEFAULTS,
  noun: 'token',
  types,
  checkRights(admission, { type, payload }) {
    const { isGm, actor, change } = admission;
    // Like a removal, a revocation may reach a healing server before the token does.
    if (type === 'token.edited' && isGm && change.audience.startsWith('member:')) return [change.audience];
    if (type === 'token.edited' && change.entity.startsWith(`${actor.id}-`)) return [`member:${actor.id}`];
    const { member } = type === 'token.created' ? payload : admission.need('token');
    requireThat(isGm || member === actor.id, 'A player can make tokens only for themself.');
    return [`member:${member}`];
  },
};
