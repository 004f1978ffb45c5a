import { hashText } from '../../changes/hash.js';

/** The id is a hash of the owner key, so even a server that has lost the campaign can verify its owner. */
export function campaignIdOf(ownerKey: string): string {
  return hashText(`campaign:${ownerKey}`).slice(0, 32);
}

/** A device's entity id. The token itself is stored only on that device. */
export function deviceIdOf(token: string): string {
  return hashText(`device:${token}`);
}

/** Derived from the member's first device token, so rejoining a server that lost them gives the same id. */
export function memberIdOf(token: string): string {
  return hashText(`member:${token}`).slice(0, 16);
}

export function inviteIdOf(secret: string): string {
  return hashText(`invite:${secret}`);
}

export function seatRequestIdOf(device: string): string {
  return hashText(`seat request:${device}`);
}
