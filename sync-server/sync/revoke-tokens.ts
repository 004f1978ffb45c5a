import { revokeApiTokensOf } from '../../src/domain/campaign/commands/tokens.js';
import type { Change } from '../../src/domain/campaign/change.js';
import type { CampaignWriter } from '../store/store.js';
import { Ledger } from './ledger.js';
import type { SyncSettings } from './settings.js';
import { writeAsServer } from './write-as-server.js';

/**
 * Whoever found a removed device may have made an API token that the GM had not seen yet. Tokens that
 * came along with the removal are the GM's own, and stay.
 */
export async function revokeTokensOfRemoved(
  campaign: CampaignWriter,
  stored: readonly Change[],
  settings: SyncSettings,
): Promise<void> {
  for (const { entity, author } of stored.filter(removesDevice)) {
    const ledger = new Ledger(campaign);
    const member = (await ledger.get('device', entity))?.member;
    const own = (await campaign.feeds()).find(({ feed }) => feed === `main/member:${member}`);
    if (!member || !own) continue;
    for (const { id, type, entity: token } of await campaign.page(own.feed, 0, own.head))
      if (type === 'token.created' && !stored.some((change) => change.id === id))
        await ledger.view('token', token);
    await writeAsServer(campaign, ledger, settings, author, revokeApiTokensOf(member));
  }
}

function removesDevice({ type, payload }: Change): boolean {
  return type === 'device.edited' && payload['removed'] === true;
}
