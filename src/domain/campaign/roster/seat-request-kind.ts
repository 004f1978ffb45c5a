import * as z from 'zod/mini';
import { creates, edits, type Payload } from '../../changes/change-type.js';
import { idSchema } from '../../changes/change.js';
import type { Definition } from '../../changes/definition.js';
import type { Entity } from '../../changes/entity.js';
import { name } from '../../changes/fields.js';
import { requireGmForAccess, ROSTER_DEFAULTS } from './roster-defaults.js';

const types = {
  'seatRequest.created': creates({ member: idSchema, device: idSchema, label: z.optional(name) }),
  'seatRequest.edited': edits({ closed: z.literal(true) }),
};

/** A browser's request for a player's seat. A GM grants the request by creating the device. */
export type SeatRequest = Entity & Payload<'seatRequest.created'> & { readonly closed?: boolean };

declare module '../../changes/entity.js' {
  interface Kinds {
    seatRequest: { entity: SeatRequest; types: typeof types };
  }
}

export const seatRequestKind: Definition<'seatRequest'> = {
  ...ROSTER_DEFAULTS,
  noun: 'request for a seat',
  types,
  checkRights: requireGmForAccess,
};
