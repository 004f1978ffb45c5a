import { runCommand } from '../../src/domain/campaign/run-command.js';
import type { Actor } from '../../src/domain/changes/audience.js';
import { CampaignState } from '../../src/domain/changes/campaign-state.js';
import type { Command } from '../../src/domain/changes/command.js';
import { secureRandom } from '../../src/secure-random.js';
import type { CampaignReader, CampaignWriter, Store } from '../store/store.js';
import { Quota } from './quota.js';
import { RequestError } from './request-error.js';
import type { RequestState } from './request-state.js';
import type { SyncSettings } from './settings.js';
import { storeChanges } from './store-changes.js';

/** What the parts of the sync service share. */
export interface Backend {
  readonly store: Store;
  readonly settings: SyncSettings;
  requestStateOf(campaign: CampaignReader): RequestState;
}

/** A write that the server makes on someone's behalf. */
export interface ServerWrite {
  readonly campaign: CampaignWriter;
  /** Must already have loaded every entity that the command and its admission read. */
  readonly requestState: RequestState;
  readonly author: Actor;
  /** Set when restoring a GM's seat, which must work even in a full campaign. */
  readonly ignoresSizeLimit?: boolean;
}

/** Runs a command with GM rights and stores its changes, which count against the author's own quota. */
export async function writeAsServer(
  { settings }: Backend,
  write: ServerWrite,
  command: Command,
): Promise<void> {
  const { campaign, requestState, author } = write;
  const made = runCommand(command, {
    state: new CampaignState(campaign.id).with(requestState.loaded()),
    actor: { id: author.id, role: 'gm' },
    now: settings.now(),
    newId: () => settings.newId(),
    random: secureRandom,
  });
  if (!made.ok) throw new RequestError(400, made.error.code, made.error.message);
  const limit = write.ignoresSizeLimit ? Infinity : settings.maxCampaignSize;
  await (await Quota.of(campaign, requestState, author, limit)).takeAll(made.value);
  await storeChanges(campaign, made.value, settings.now());
}
