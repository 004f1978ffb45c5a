import { CampaignState } from '../../src/domain/campaign/campaign-state.js';
import { runCommand, type Command } from '../../src/domain/campaign/command.js';
import { secureRandom } from '../../src/secure-random.js';
import type { CampaignWriter } from '../store/store.js';
import { record } from './accept-changes.js';
import type { Ledger } from './ledger.js';
import { RequestError } from './request-error.js';
import type { SyncSettings } from './settings.js';

/** An invite carries a GM's authority for the changes that follow from it. The command sees what `ledger` has loaded. */
export async function writeAsServer(
  campaign: CampaignWriter,
  ledger: Ledger,
  settings: SyncSettings,
  author: string,
  command: Command,
): Promise<void> {
  const made = runCommand(command, {
    state: new CampaignState(campaign.id).with(ledger.loaded()),
    actor: { id: author, role: 'gm' },
    now: settings.now(),
    newId: () => settings.newId(),
    random: secureRandom,
  });
  if (!made.ok) throw new RequestError(400, made.error.code, made.error.message);
  await record(campaign, made.value);
}
