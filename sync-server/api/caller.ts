import { ONLOOKER } from '../../src/domain/campaign/encounter/queries/turn-order.js';
import { deviceIdOf } from '../../src/domain/campaign/roster/ids.js';
import { apiTokenIdOf } from '../../src/domain/campaign/roster/token-commands.js';
import type { Actor } from '../../src/domain/changes/audience.js';
import { hasRemovedDevice, liveApiToken, liveCampaignOf } from '../sync/authenticate.js';
import { RequestError } from '../sync/request-error.js';
import type { RequestState } from '../sync/request-state.js';

/** The ids under which a bearer token may be stored: as an API token, or as a device. */
export interface TokenIds {
  readonly token?: string;
  readonly device?: string;
}

export interface Caller {
  readonly actor: Actor;
  /** The id of the token's member, also when the token only looks on. */
  readonly member: string;
  /** The id of the API token or device that authenticated the request. */
  readonly via: string;
  /** Only the id that matched. With it the caller can be authenticated again without the token itself. */
  readonly tokenIds: TokenIds;
}

export function tokenIdsOf(token: string): TokenIds {
  return { token: apiTokenIdOf(token), device: deviceIdOf(token) };
}

export async function callerWith(requestState: RequestState, ids: TokenIds): Promise<Caller> {
  const made = ids.token ? await liveApiToken(requestState, ids.token) : undefined;
  const device = made || !ids.device ? undefined : await requestState.get('device', ids.device);
  const key = made ?? (device && (await hasRemovedDevice(requestState, device.id)) ? undefined : device);
  const member = key && (await requestState.get('member', key.member));
  if (member && !member.removed)
    return {
      actor: made?.onlooker ? ONLOOKER : member,
      member: member.id,
      via: key.id,
      tokenIds: made ? { token: key.id } : { device: key.id },
    };
  if (!(await liveCampaignOf(requestState.campaign)))
    throw new RequestError(404, 'not-found', 'This server has no such campaign.');
  throw new RequestError(
    401,
    'invalid-token',
    'That token is not one of this campaign’s, or it was revoked.',
  );
}
