import type { Actor } from '../../src/domain/campaign/audience.js';
import { deviceIdOf } from '../../src/domain/campaign/hash.js';
import type { CampaignReader } from '../store/store.js';
import { Ledger } from './ledger.js';
import { RequestError } from './request-error.js';

export async function memberWithToken(ledger: Ledger, token: string): Promise<Actor | undefined> {
  const device = await ledger.get('device', deviceIdOf(token));
  return device && ledger.get('member', device.member);
}

export async function authenticate(campaign: CampaignReader, token: string): Promise<Actor> {
  const member = await memberWithToken(new Ledger(campaign), token);
  if (member) return member;
  if (await campaign.exists()) {
    throw new RequestError(
      401,
      'unknown-device',
      'The server does not know this device. If it lost data, that passes when the GM is online; if not, open an invite link again.',
    );
  }
  throw new RequestError(404, 'campaign-not-found', 'The server does not have this campaign.');
}
