import type { Change } from '../../../domain/changes/change.js';
import type { View } from '../../../domain/changes/entity.js';
import type { Problem } from '../../../domain/result.js';
import type { Feed } from '../../../sync/feed.js';
import type { Cursor } from '../../../sync/ports.js';
import type { JoinRequest } from '../../../sync/wire.js';

/**
 * `held` is someone else's change that the server has lost and only a GM may give back. `unverified` is a
 * change of membership that came from a backup file, and that no server has confirmed. `received` came
 * straight from another device, and is never pushed. It is `dropped` if the next sync does not confirm it.
 */
export type ChangeStatus =
  'pending' | 'confirmed' | 'refused' | 'held' | 'unverified' | 'received' | 'dropped';

export interface SyncedRow {
  readonly id: string;
  readonly campaign: string;
  readonly feed: Feed;
  readonly status: ChangeStatus;
  /** The local write order, used for pushing. Stamps order changes only within one entity. */
  readonly arrival: number;
  readonly change: Change;
  readonly error?: Problem & { readonly dismissed?: boolean };
}

/** The search for a campaign's changes or rolls that have this status. */
export function searchByStatus(
  campaign: string,
  status: ChangeStatus,
): { where: Pick<SyncedRow, 'campaign' | 'status'>; orderBy: ['feed'] } {
  return { where: { campaign, status }, orderBy: ['feed'] };
}

/** Whether nothing but another device's word stands behind the row, whether or not it is still shown. */
export function isFromTransfer({ status }: Pick<SyncedRow, 'status'>): boolean {
  return status === 'received' || status === 'dropped';
}

/** Whether the row is kept, but has no effect on the campaign's state. */
export function isIgnored({ status }: Pick<SyncedRow, 'status'>): boolean {
  return status === 'refused' || status === 'dropped';
}

export interface ChangeRow extends SyncedRow {
  readonly entity: string;
  /** `no` until the change's view is written, so that a crash between the two writes can be detected. */
  readonly folded: 'yes' | 'no';
}

export interface RollRow extends SyncedRow {
  /**
   * The sort key: the roll's inverted log time (usually its stamp), followed by its id. The time is inverted
   * because RxDB reads a whole index to sort in descending order.
   */
  readonly age: string;
  readonly character: string;
  /** Like `age`, but from the wall-clock time of the device that rolled. */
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

/** This device's membership of the campaign `id`, with its credentials. The row is never synced. */
export interface Seat {
  readonly id: string;
  readonly member: string;
  readonly token: string;
  readonly ownerKey?: string;
  /** The server's address, once the campaign is shared. */
  readonly server?: string;
  readonly serverKey?: string;
  /** The secret of this device's latest invite for players. */
  readonly inviteSecret?: string;
  /** The original join request, kept for a server that loses its record of this device. */
  readonly joining?: JoinRequest;
  /** Why this device no longer tries to sync. */
  readonly detached?: Problem;
}

export interface DeviceRow {
  readonly id: string;
  readonly value: unknown;
}

/** The id of the device row that says when a campaign's last backup was made. */
export function lastBackupKey(campaign: string): string {
  return `backup/${campaign}`;
}

/** Whether the campaign has a server that still accepts this device. */
export function isShared(seat: Seat | undefined): seat is Seat & { readonly server: string } {
  return seat?.server !== undefined && !seat.detached;
}

/** Whether a GM has removed this device or its member, as far as the device knows. */
export function isRemoved(seat: Seat | undefined): boolean {
  return seat?.detached?.code === 'removed';
}
