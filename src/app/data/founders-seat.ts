import { campaignIdOf, memberIdOf } from '../../domain/campaign/hash.js';
import type { Seat } from './rows.js';
import type { Surroundings } from './surroundings.js';

export const TOKEN_LENGTH = 32;

export function foundersSeat(surroundings: Surroundings): Seat {
  const [ownerKey, token] = [surroundings.newId(TOKEN_LENGTH), surroundings.newId(TOKEN_LENGTH)];
  return { id: campaignIdOf(ownerKey), member: memberIdOf(token), token, ownerKey };
}
