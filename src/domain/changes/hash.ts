import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

export const HASH_LENGTH = 40;

/** The first 160 bits of SHA-256, in hex. Computed here, since plain http pages have no `crypto.subtle`. */
export function hashText(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text))).slice(0, HASH_LENGTH);
}

/** JSON with sorted keys and no spaces, so that equal values give equal text on every device. */
export function canonicalJson(value: unknown): string {
  if (isInOrder(value) || value === undefined) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  let members = '';
  for (const key of Object.keys(value as object).sort()) {
    const member = (value as Record<string, unknown>)[key];
    if (member !== undefined) members += `${members && ','}${JSON.stringify(key)}:${canonicalJson(member)}`;
  }
  return `{${members}}`;
}

/** A sealed change's payload is, and the built-in writer is several times faster. */
function isInOrder(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return value !== undefined;
  if (Array.isArray(value)) return value.every(isInOrder);
  let previous = '';
  for (const key in value) {
    if (key < previous || !isInOrder((value as Record<string, unknown>)[key])) return false;
    previous = key;
  }
  return true;
}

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

/** Tied to the roll's author and audience, which the server can then check without looking the roll up. */
export function strikeIdOf(roll: { id: string; author: string; audience: string }): string {
  return hashText(`strike:${roll.id}:${roll.author}:${roll.audience}`);
}

export function vitalsIdOf(character: string): string {
  return hashText(`vitals:${character}`);
}
