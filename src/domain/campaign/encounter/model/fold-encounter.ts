import type { Change } from '../../../changes/change.js';
import { foldPublic, type EncounterFoldStep } from './fold-public.js';
import { foldSecret } from './fold-secret.js';
import { NO_SECRETS, NOTHING_PUBLIC, type CampaignEncounter } from './layers.js';

type Envelope = Pick<Change, 'entity' | 'audience' | 'stamp'>;

/**
 * Folds public and GM-only changes into separate layers. So a GM-only change cannot alter what players see,
 * and the result does not depend on how the stamps of the two audiences interleave.
 */
export function foldEncounter(
  value: CampaignEncounter | undefined,
  { entity, audience, stamp }: Envelope,
  replayed: EncounterFoldStep,
): CampaignEncounter | undefined {
  const { type } = replayed.parsed;
  if (!value && type !== 'encounter.prepared' && type !== 'encounter.opened') return undefined;
  const encounter = value ?? { ...NOTHING_PUBLIC, id: entity, audience, created: stamp };
  if (audience !== 'all')
    return { ...encounter, secret: foldSecret(encounter.secret ?? NO_SECRETS, replayed) };
  if (type === 'encounter.opened') return foldPublic({ ...encounter, audience, created: stamp }, replayed);
  return encounter.audience === 'all' ? foldPublic(encounter, replayed) : encounter;
}
