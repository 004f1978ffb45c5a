import { UPDATE_NEEDED } from '../../../domain/campaign/run-command.js';
import type { Problem } from '../../../domain/result.js';
import type { SyncStatus } from '../../../sync/sync-loop.js';
import { isStorageProblem } from '../../data/storage/storage-errors.js';
import type { IconName } from '../../ui/icons.js';

export interface SyncFacts {
  readonly shared: boolean;
  readonly status: SyncStatus;
  readonly waiting: number;
  readonly refused: number;
  /** This device has changes that only a later version can show. */
  readonly needsUpdate?: boolean;
  /** Why the last action could not be stored. */
  readonly saveProblem?: Problem;
}

export interface SyncWords {
  readonly icon: IconName;
  readonly short: string;
  readonly long: string;
  readonly alarming?: boolean;
}

const KEPT = 'What you do is saved on this device, and is sent by itself when the server can take it.';

const FETCHING = 'Sheets and the newest rolls come first. You can play while the older rolls arrive.';

const REFUSED = 'The server refused these changes, so nobody else has them. Everything else syncs as usual.';

const APP_IS_OLD = `${UPDATE_NEEDED.error.message} What they did is kept here, and shows after the update.`;

const SERVER_IS_OLD = 'The server is too old for some of your changes. Ask its host to update it.';

/** Says "Synced" only when the server has answered and no change is waiting or refused. */
export function syncWords({
  shared,
  status,
  waiting,
  refused,
  needsUpdate,
  saveProblem,
}: SyncFacts): SyncWords {
  if (saveProblem) return storageWords(saveProblem, saveProblem.message);
  if (isStorageProblem(status.problem))
    return storageWords(status.problem, `What the others do cannot be saved here. ${status.problem.message}`);
  if (!shared) {
    return {
      icon: 'local',
      short: 'This device only',
      long: 'This campaign is only on this device. Share it from the Table tab to play together.',
    };
  }
  const counts = [waiting > 0 && `${waiting} waiting`, refused > 0 && `${refused} refused`]
    .filter(Boolean)
    .join(' · ');
  const count = counts && ` · ${counts}`;
  if (status.state === 'detached') {
    const unsent = waiting > 0 ? ` ${waiting} of its changes reached nobody else.` : '';
    const long = `${status.problem.message} This device keeps its copy, and no longer syncs.${unsent}`;
    return {
      icon: 'local',
      short: status.problem.code === 'removed' ? 'Removed' : 'Deleted from server',
      long,
      alarming: true,
    };
  }
  if (status.state === 'connecting') return { icon: 'waiting', short: 'Connecting', long: KEPT };
  if (status.state === 'fetching')
    return { icon: 'fetching', short: `Fetching ${Math.floor(100 * status.share)}%`, long: FETCHING };
  const long = `${status.problem?.message ?? ''} ${KEPT}`.trim();
  if (status.state === 'offline') return { icon: 'offline', short: `Offline${count}`, long };
  if (status.state === 'failed')
    return { icon: 'warning', short: `Not syncing${count}`, long, alarming: true };
  if (refused > 0) return { icon: 'warning', short: counts, long: REFUSED, alarming: true };
  if (needsUpdate)
    return { icon: 'update', short: `Update needed${count}`, long: APP_IS_OLD, alarming: true };
  if (status.problem?.code === 'newer-change')
    return {
      icon: 'update',
      short: `Update needed${count}`,
      long: `${SERVER_IS_OLD} ${KEPT}`,
      alarming: true,
    };
  if (status.problem?.code === 'campaign-full')
    return { icon: 'warning', short: `Server full${count}`, long, alarming: true };
  if (waiting > 0) return { icon: 'waiting', short: counts, long };
  return { icon: 'synced', short: 'Synced', long: 'The server has everything from this device.' };
}

function storageWords({ code }: Problem, long: string): SyncWords {
  return {
    icon: 'warning',
    short: code === 'storage-full' ? 'Storage full' : 'Not saving',
    long,
    alarming: true,
  };
}
