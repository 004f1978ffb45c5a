import { ONLOOKER } from '../../src/domain/campaign/encounter/queries/turn-order.js';
import type { Member } from '../../src/domain/campaign/roster/member-kind.js';
import { writeInviteLink } from '../../src/sync/invite-code.js';
import { openStore, requireDatabaseFile, type StoreOptions } from '../store/open-store.js';
import type { CampaignReader, Store } from '../store/store.js';
import { ReadBudget } from '../sync/read-budget.js';
import { RequestState } from '../sync/request-state.js';
import { StateCache } from '../sync/state-cache.js';
import { SyncService } from '../sync/sync-service.js';

export interface RecoverOptions extends StoreOptions {
  /** The address at which people open the app. */
  readonly url?: string;
}

/** Lists the campaigns, or makes a link to each GM's seat in one. The server may be running. */
export async function recover(campaign: string | undefined, options: RecoverOptions): Promise<string> {
  requireDatabaseFile(options);
  const store = await openStore(options);
  try {
    const ids = await store.campaigns();
    if (campaign === undefined) return await listing(store, ids);
    if (!ids.includes(campaign))
      throw new Error(`This server has no campaign ${campaign}. Leave the id out to list them.`);
    return await links(store, campaign, options.url?.replace(/\/?$/, '/'));
  } finally {
    await store.close();
  }
}

async function listing(store: Store, ids: readonly string[]): Promise<string> {
  const lines: string[] = [];
  for (const id of ids) {
    const campaign = await store.read(id, (reader) => new RequestState(reader).get('campaign', id));
    lines.push(`${id}  ${printable(campaign?.name ?? '')}`);
  }
  return lines.length > 0 ? lines.join('\n') : 'This server has no campaigns.';
}

async function links(store: Store, campaign: string, server: string | undefined): Promise<string> {
  const { invites } = new SyncService(store);
  const lines = ['Open one on the GM’s new device, or paste it under Join. It works once, for a day.'];
  for (const { id: member, name } of await store.read(campaign, gmsOf)) {
    const secret = await invites.linkAsHost(campaign, member);
    lines.push(`${printable(name)}: ${writeInviteLink({ campaign, secret, server })}`);
  }
  return lines.join('\n');
}

async function gmsOf(campaign: CampaignReader): Promise<Member[]> {
  const members = (
    await new StateCache(new ReadBudget(Date.now), Number.MAX_SAFE_INTEGER).stateFor(campaign, ONLOOKER)
  ).list('member');
  return members.filter(({ role, removed }) => role === 'gm' && !removed);
}

/** Replaces control characters, so that a name cannot inject terminal escape sequences. */
function printable(name: string): string {
  return name.replace(/\p{Cc}/gu, ' ');
}
