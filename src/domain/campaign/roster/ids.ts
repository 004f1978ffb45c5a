import { hashText } from '../../changes/hash.js';

/** The id proves who holds the owner key, even to a server that has forgotten the campaign. */
export function campaignIdOf(ownerKey: string): string {
  return hashText(`campaign:${ownerKey}`).slice(0, 32);
}

/** A device's entity id. The token itself is stored only on that device. */
export function deviceIdOf(token: string): string {
  return hashText(`device:${token}`);
}

/** From the first device's token, so that joining again after the server has lost the member restores them. */
export function memberIdOf(token: string): string {
  return hashText(`member:${token}`).slice(0, 16);
}

export function inviteIdOf(secret: string): string {
  return hashText(`invite:${secret}`);
}

export function seatRequestIdOf(device: string): string {
  return hashText(`seat request:${device}`);
}
