export interface Stakes {
  /** Whether a server still syncs with this device. */
  readonly isShared: boolean;
  readonly wasShared: boolean;
  readonly isGm: boolean;
  /** Whether a recovery code or another GM device could seat a GM again. */
  readonly hasWayBack: boolean;
  readonly unsent: number;
}

export interface RemovalWords {
  /** What would be gone for good. */
  readonly losses: readonly string[];
  readonly afterwards: string;
}

const LOCKED_OUT =
  'This is its only GM device, and you have no recovery code. Make one on the Table tab first.';

export function removalWords({ isShared, wasShared, isGm, hasWayBack, unsent }: Stakes): RemovalWords {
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
      ...(unsent > 0 ? [`${count} not reached the server, and would be lost.`] : []),
      ...(isGm && !hasWayBack ? [LOCKED_OUT] : []),
    ],
    afterwards: `It stays on the server and on the others’ devices. To come back, ${back}.`,
  };
}
