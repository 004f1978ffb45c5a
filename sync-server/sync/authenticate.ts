import { isDeviceRemoved } from '../../src/domain/campaign/roster/device-queries.js';
import { deviceIdOf } from '../../src/domain/campaign/roster/ids.js';
import type { Member } from '../../src/domain/campaign/roster/member-kind.js';
import type { ApiToken } from '../../src/domain/campaign/roster/token-kind.js';
import type { CampaignReader, CampaignSummary } from '../store/store.js';
import { RequestError } from './request-error.js';
import type { RequestState } from './request-state.js';

/** Returns undefined for an unknown token, and throws if its member or device was removed. */
export async function memberWithToken(
  requestState: RequestState,
  token: string,
): Promise<Member | undefined> {
  const device = await requestState.get('device', deviceIdOf(token));
  const member = device && (await requestState.get('member', device.member));
  if (member?.removed)
    throw new RequestError(
      403,
      'removed',
      'The GM has removed you from this campaign, and only the GM can let you back in.',
    );
  if (await hasRemovedDevice(requestState, deviceIdOf(token)))
    throw new RequestError(403, 'removed', 'The GM has removed this device from the campaign.');
  return member;
}

export function hasRemovedDevice(requestState: RequestState, id: string): Promise<boolean> {
  return requestState.ask((lookup) => isDeviceRemoved(lookup, id));
}

/** Undefined if the token is revoked, or the device that made it is removed or unknown (during a heal). */
export async function liveApiToken(requestState: RequestState, id: string): Promise<ApiToken | undefined> {
  const token = await requestState.get('token', id);
  if (token?.via === undefined) return token;
  const maker = await requestState.get('device', token.via);
  return maker && !(await hasRemovedDevice(requestState, maker.id)) ? token : undefined;
}

/** Returns undefined for a campaign that this server has never had, and throws for a deleted one. */
export async function liveCampaignOf(campaign: CampaignReader): Promise<CampaignSummary | undefined> {
  const summary = await campaign.summary();
  if (!summary?.deleted) return summary;
  throw new RequestError(410, 'campaign-deleted', 'A GM has deleted this campaign from the server.');
}

export async function authenticate(requestState: RequestState, token: string): Promise<Member> {
  const member = await memberWithToken(requestState, token);
  if (member) return member;
  if (await liveCampaignOf(requestState.campaign)) {
    throw new RequestError(
      401,
      'unknown-device',
      'The server does not know this device. If it lost data, that passes when the GM, or the device that linked this one, is online. If not, open the invite again and ask for your seat back.',
    );
  }
  throw new RequestError(
    404,
    'campaign-not-found',
    'The server does not have this campaign. It gets it back when the device that started it, or one that was linked from it, is online.',
  );
}
