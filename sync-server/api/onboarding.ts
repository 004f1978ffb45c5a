import { nanoid } from 'nanoid';
import { foundCampaign, type Founding } from '../../src/domain/campaign/roster/campaign-commands.js';
import { campaignIdOf, memberIdOf } from '../../src/domain/campaign/roster/ids.js';
import { inviteGm, invitePlayers } from '../../src/domain/campaign/roster/invite-commands.js';
import { runCommand } from '../../src/domain/campaign/run-command.js';
import type { Role } from '../../src/domain/changes/audience.js';
import { CampaignState } from '../../src/domain/changes/campaign-state.js';
import { hashText } from '../../src/domain/changes/hash.js';
import { unwrap } from '../../src/domain/result.js';
import { secureRandom } from '../../src/secure-random.js';
import type { InviteLink } from '../../src/sync/invite-code.js';
import type { Credentials } from '../../src/sync/server-client.js';
import type { SyncService } from '../sync/sync-service.js';
import type { ApiRequests } from './api-requests.js';

const TOKEN_LENGTH = 32;

/** The name in the GM's device list for an API client that founded or joined a campaign. */
const DEVICE_LABEL = 'API token';

/** The server stores no owner key, so the key is derived from the founder's token. */
function ownerKeyOf(token: string): string {
  return hashText(`owner:${token}`);
}

/** Creates a campaign with the same changes that a GM's device would push. */
export async function createCampaign(
  sync: SyncService,
  { serverKey, isLocal, ...founding }: Omit<Founding, 'token'> & { serverKey?: string; isLocal: boolean },
): Promise<Credentials> {
  const token = nanoid(TOKEN_LENGTH);
  const ownerKey = ownerKeyOf(token);
  const campaign = campaignIdOf(ownerKey);
  const changes = runCommand(foundCampaign({ ...founding, token, deviceLabel: DEVICE_LABEL }), {
    state: new CampaignState(campaign),
    actor: { id: memberIdOf(token), role: 'gm' },
    now: sync.settings.now(),
    newId: nanoid,
    random: secureRandom,
  });
  await sync.create({ campaign, token }, { ownerKey, serverKey, isLocal, changes: unwrap(changes) });
  return { campaign, token };
}

/** The founder's link for a GM carries the owner key, so that a device can heal the campaign. */
export async function invite(
  apiRequests: ApiRequests,
  credentials: Credentials,
  role: Role,
): Promise<InviteLink> {
  const { campaign, token } = credentials;
  const secret = nanoid();
  await apiRequests.write(credentials, (caller) =>
    caller.run((role === 'gm' ? inviteGm : invitePlayers)(secret, caller.via)),
  );
  const ownerKey = ownerKeyOf(token);
  return { campaign, secret, ...(role === 'gm' && campaignIdOf(ownerKey) === campaign && { ownerKey }) };
}

export async function join(sync: SyncService, request: { code: string; name: string }): Promise<Credentials> {
  const token = nanoid(TOKEN_LENGTH);
  const { campaign } = await sync.invites.redeem({ ...request, device: DEVICE_LABEL }, token);
  return { campaign, token };
}
