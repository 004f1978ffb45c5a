import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

export const HASH_LENGTH = 40;

/** A browser computes this in JavaScript, since plain http pages have no `crypto.subtle`. */
let sha256InHex = (text: string): string => bytesToHex(sha256(utf8ToBytes(text)));

/** Lets the server use Node's SHA-256, which is several times faster. It hashes every change that is pushed. */
export function useSha256(native: typeof sha256InHex): void {
  sha256InHex = native;
}

/** The first 160 bits of SHA-256, in hex. */
export function hashText(text: string): string {
  return sha256InHex(text).slice(0, HASH_LENGTH);
}

/** JSON with sorted keys and no spaces, so that equal values give equal text on every device. */
export function canonicalJson(value: unknown): string {
  if (hasSortedKeys(value) || value === undefined) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  let members = '';
  for (const key of Object.keys(value as object).sort()) {
    const member = (value as Record<string, unknown>)[key];
    if (member !== undefined) members += `${members && ','}${JSON.stringify(key)}:${canonicalJson(member)}`;
  }
  return `{${members}}`;
}

/** Sealed payloads already have sorted keys, so we can use the much faster `JSON.stringify` for them. */
function hasSortedKeys(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return value !== undefined;
  if (Array.isArray(value)) return value.every(hasSortedKeys);
  let previous = '';
  for (const key in value) {
    if (key < previous || !hasSortedKeys((value as Record<string, unknown>)[key])) return false;
    previous = key;
  }
  return true;
}
