import * as z from 'zod/mini';
import { requireThat, type Admission } from '../../changes/admission.js';
import type { Audience } from '../../changes/audience.js';
import { dependsOnNothing, foldFields } from '../../changes/definition.js';

export const role = z.enum(['gm', 'player']);

export const ROSTER_DEFAULTS = {
  fold: foldFields,
  dependsOn: dependsOnNothing,
  canUndo: false,
  copyWithCharacter: null,
  concernsMembership: (): boolean => true,
} as const;

export function requireGmForAccess({ isGm }: Admission): Audience[] {
  requireThat(isGm, 'Only a GM can let people in.');
  return ['gm'];
}

export const always = (): boolean => true;
