import { createCipheriv, createDecipheriv, createHash } from 'node:crypto';
import { changeSchema, sealChange, type Change } from '../../src/domain/changes/change.js';
import { canonicalJson, hashText } from '../../src/domain/changes/hash.js';
import { currentVersion } from '../../src/domain/changes/versions.js';

const TYPE = 'access.encrypted';
const CIPHER = 'aes-256-gcm';
const TAG_BYTES = 16;

/** The device that heals a wiped server brings the owner key, so that server gets the same seal key again. */
export function removalKeyOf(ownerKey: string): string {
  return createHash('sha256').update(`seal:${ownerKey}`).digest('hex');
}

/**
 * A public, encrypted copy of a GM's removal. Every member's device keeps it, and can give it back to a server
 * that was healed by a GM's device which had missed the removal. A player can neither read nor forge one.
 * The same change always gives the same copy, so healing adds none.
 */
export function encryptedCopyOf(change: Change, key: string): Change {
  // The entity is also the nonce, which thereby differs for every two changes that differ.
  const entity = hashText(`${key} ${change.id}`);
  const cipher = createCipheriv(CIPHER, Buffer.from(key, 'hex'), entity);
  const parts = [cipher.update(canonicalJson(change)), cipher.final(), cipher.getAuthTag()];
  const { campaign, author, stamp } = change;
  const payload = { encrypted: Buffer.concat(parts).toString('base64') };
  const envelope = { campaign, entity, author, audience: 'all', action: entity, stamp } as const;
  return sealChange({ ...envelope, type: TYPE, version: currentVersion(TYPE), payload });
}

/** The change inside, or nothing unless the copy is exactly what `encryptedCopyOf` made with this key. */
export function decrypt(copy: Change, key: string): Change | undefined {
  try {
    const bytes = Buffer.from(String(copy.payload['encrypted']), 'base64');
    const decipher = createDecipheriv(CIPHER, Buffer.from(key, 'hex'), copy.entity, {
      authTagLength: TAG_BYTES,
    });
    decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
    const text = Buffer.concat([decipher.update(bytes.subarray(0, -TAG_BYTES)), decipher.final()]).toString();
    const change = changeSchema.parse(JSON.parse(text));
    return canonicalJson(encryptedCopyOf(change, key)) === canonicalJson(copy) ? change : undefined;
  } catch {
    return undefined;
  }
}
