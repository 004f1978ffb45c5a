import type { Change } from '../../../domain/changes/change.js';
import type { View } from '../../../domain/changes/entity.js';
import type { Problem } from '../../../domain/result.js';
import type { Feed } from '../../../sync/feed.js';
import type { Cursor } from '../../../sync/ports.js';
import type { JoinRequest } from '../../../sync/wire.js';

/**
 * `held` is someone else's change that the server has lost and only a GM may give back. `unverified` is a
 * change of membership that came from a backup file, and that no server has confirmed.
 */
export type ChangeStatus = 'pending' | 'confirmed' | 'refused' | 'held' | 'unverified';

export interface SyncedRow {
  readonly id: string;
  readonly campaign: string;
  readonly feed: Feed;
  readonly status: ChangeStatus;
  /** Orders pushes as they were written here, which stamps do only within one entity. */
  readonly arrival: number;
  readonly change: Change;
  readonly error?: Problem & { readonly dismissed?: boolean };
}

export interface ChangeRow extends SyncedRow {
  readonly entity: string;
  /** `no` until its view is written, which is how a crash between the two writes is found. */
  readonly folded: 'yes' | 'no';
}

export interface RollRow extends SyncedRow {
  /**
   * Its time in the log, which is usually its stamp, and then its id. The time is inverted, since RxDB reads a
   * whole index to sort it downwards.
   */
  readonly age: string;
  readonly character: string;
  /** The same, from the roller's wall time. */
  readonly wallAge: string;
}

export interface ViewRow {
  readonly id: string;
  readonly campaign: string;
  readonly view: View;
}

export interface CursorRow {
  readonly id: string;
  readonly campaign: string;
  readonly cursor: Cursor;
}

/** This device's place in the campaign whose id it has. It never leaves the device. */
export interface Seat {
  readonly id: string;
  readonly member: string;
  readonly token: string;
  readonly ownerKey?: string;
  /** The server's address, once the campaign is shared. */
  readonly server?: string;
  readonly serverKey?: string;
  /** Of the players' invite that this device last made. */
  readonly inviteSecret?: string;
  /** How this device joined, for a server that loses that. */
  readonly joining?: JoinRequest;
  /** Why it no longer tries to sync. */
  readonly detached?: Problem;
}

export interface DeviceRow {
  readonly id: string;
  readonly value: unknown;
}

/** The id of the device row that says when a campaign's last backup was made. */
export function backupNoteOf(campaign: string): string {
  return `backup/${campaign}`;
}

/** Whether the campaign has a server that still takes this device. */
export function isShared(seat: Seat | undefined): seat is Seat & { readonly server: string } {
  return seat?.server !== undefined && !seat.detached;
}

/** Whether a GM has removed this device or its member, as far as the device knows. */
export function isRemoved(seat: Seat | undefined): boolean {
  return seat?.detached?.code === 'removed';
}
