import type { BackupOutcome } from '../../data/campaigns/backup-files.js';

export interface RemovalFacts {
  /** Whether a server still syncs with this device. */
  readonly isShared: boolean;
  /** Whether the server has just answered, and has the campaign. */
  readonly isConfirmed: boolean;
  readonly wasShared: boolean;
  readonly isGm: boolean;
  /** Whether a recovery code or another GM device could seat a GM again. */
  readonly hasWayBack: boolean;
  readonly unsent: number;
}

export interface RemovalWords {
  /** Warnings about what would be lost permanently. */
  readonly losses: readonly string[];
  readonly afterwards: string;
}

const UNCONFIRMED =
  'The server has not confirmed that it has this campaign, so this may be the only full copy.';

const LOCKED_OUT =
  'This is its only GM device, and you have no recovery code. Make one on the Table tab first.';

export function removalWords({
  isShared,
  isConfirmed,
  wasShared,
  isGm,
  hasWayBack,
  unsent,
}: RemovalFacts): RemovalWords {
  if (!isShared) {
    return {
      losses: [wasShared ? 'It no longer syncs, so this may be the only copy.' : 'This is the only copy.'],
      afterwards: 'Its characters, fights and rolls are erased. Only a backup can bring them back.',
    };
  }
  const count = unsent === 1 ? '1 change has' : `${unsent} changes have`;
  const back = isGm
    ? 'you need a recovery code, or a link from another GM device'
    : 'ask the GM to give your seat back';
  return {
    losses: [
      ...(isConfirmed ? [] : [UNCONFIRMED]),
      ...(unsent > 0 ? [`${count} not reached the server, and would be lost.`] : []),
      ...(isGm && !hasWayBack ? [LOCKED_OUT] : []),
    ],
    afterwards: isConfirmed
      ? `It stays on the server and on the others’ devices. To come back, ${back}.`
      : 'If the server has lost it, only a backup brings back what was on this device alone.',
  };
}

export function backupOutcomeWords({ how, fileName }: BackupOutcome): string {
  return how === 'handed-over'
    ? `“${fileName}” was handed to the app that you chose. Check that it arrived`
    : `The browser was asked to download “${fileName}”. Check that you have it`;
}
