import { campaignIdOf, memberIdOf } from '../../../domain/changes/hash.js';
import type { Seat } from '../storage/rows.js';
import type { Surroundings } from '../sync/environment.js';

export const TOKEN_LENGTH = 32;

export function foundersSeat(surroundings: Surroundings): Seat {
  const [ownerKey, token] = [surroundings.newId(TOKEN_LENGTH), surroundings.newId(TOKEN_LENGTH)];
  return { id: campaignIdOf(ownerKey), member: memberIdOf(token), token, ownerKey };
}
