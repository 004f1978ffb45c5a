import * as z from 'zod/mini';
import { edits } from '../../changes/change-type.js';
import type { Change } from '../../changes/change.js';
import type { Definition } from '../../changes/definition.js';
import { always, ROSTER_DEFAULTS } from './roster-defaults.js';

/** A removal encrypted by the server, so that any member's device can restore it if the server loses data. */
const types = { 'access.encrypted': edits({ encrypted: z.string() }, { playerMayPush: always }) };

declare module '../../changes/entity.js' {
  interface Kinds {
    access: { entity: never; types: typeof types };
  }
}

export const accessKind: Definition<'access'> = {
  ...ROSTER_DEFAULTS,
  noun: 'removal',
  types,
  // Only the server writes this kind. It accepts a pushed copy by decrypting it, bypassing `admit`.
  checkRights: () => [],
};

export function isEncryptedRemoval({ type }: Change): boolean {
  return type in types;
}
