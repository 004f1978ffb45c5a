import { createCipheriv, createDecipheriv, createHash } from 'node:crypto';
import { altersAccess } from '../../src/domain/campaign/change-traits.js';
import { changeSchema, sealChange, type Change } from '../../src/domain/changes/change.js';
import { canonicalJson, hashText } from '../../src/domain/changes/hash.js';
import { currentVersion } from '../../src/domain/changes/versions.js';
import { isRollFeed } from '../../src/sync/feed.js';
import type { CampaignWriter } from '../store/store.js';
import { readNewChanges } from './read-new-changes.js';

const TYPE = 'access.encrypted';
const CIPHER = 'aes-256-gcm';
const TAG_BYTES = 16;

/** The key must stay secret from devices: any change encrypted with it is accepted as a GM's. */
export function removalKeyOf(serverSecret: string, campaign: string): string {
  return createHash('sha256').update(`${serverSecret} ${campaign}`).digest('hex');
}

/** Backfills encrypted copies for a campaign that predates them. Runs once per campaign. */
export async function encryptStoredRemovals(campaign: CampaignWriter, key: string): Promise<Change[]> {
  const copies: Change[] = [];
  const feeds = (await campaign.feeds()).filter(({ feed }) => !isRollFeed(feed));
  await readNewChanges(campaign, [], feeds, (page) => {
    copies.push(...page.filter(isGmsRemoval).map((change) => encryptedCopyOf(change, key)));
    return true;
  });
  await campaign.noteRemovalsEncrypted();
  return copies;
}

/**
 * A public, encrypted copy of a GM's removal. Every device keeps the copy, and can restore it to a server
 * that was healed by a GM's device which had missed the removal. Players can neither read nor forge copies.
 * The encryption is deterministic, so healing adds no duplicates.
 */
export function encryptedCopyOf(change: Change, key: string): Change {
  // The entity id doubles as the nonce, and is unique to each change.
  const entity = hashText(`${key} ${change.id}`);
  const cipher = createCipheriv(CIPHER, Buffer.from(key, 'hex'), entity);
  const parts = [cipher.update(canonicalJson(change)), cipher.final(), cipher.getAuthTag()];
  const { campaign, author, stamp } = change;
  const payload = { encrypted: Buffer.concat(parts).toString('base64') };
  const envelope = { campaign, entity, author, audience: 'all', action: entity, stamp } as const;
  return sealChange({ ...envelope, type: TYPE, version: currentVersion(TYPE), payload });
}

/** The original change, or undefined unless `copy` is exactly what `encryptedCopyOf` made with this key. */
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

/** A member's revocation of their own token needs no copy, since their device can send it again. */
function isGmsRemoval(change: Change): boolean {
  return altersAccess(change) && change.audience !== `member:${change.author}`;
}
