import { campaignIdOf, memberIdOf } from '../../../domain/campaign/roster/ids.js';
import type { Seat } from '../storage/rows.js';
import type { Environment } from '../sync/environment.js';

export const TOKEN_LENGTH = 32;

export function createOwnerSeat(environment: Environment): Seat {
  const [ownerKey, token] = [environment.newId(TOKEN_LENGTH), environment.newId(TOKEN_LENGTH)];
  return { id: campaignIdOf(ownerKey), member: memberIdOf(token), token, ownerKey };
}
