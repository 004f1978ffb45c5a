import { canonicalJson, hashText } from '../../src/domain/changes/hash.js';
import { RequestError } from '../sync/request-error.js';
import type { WritingApiRequest } from './api-requests.js';

/** An `Idempotency-Key` as it is stored: hashed, and different for each token. */
export function receiptKeyOf({ via }: WritingApiRequest, key: string): string {
  return hashText(`${via} ${key}`);
}

/**
 * Runs `write` unless the caller has used `key` before. `write` gives the id of the first change that it made,
 * or an empty string, and a repeated request gets the same id.
 */
export async function writeOnce(
  caller: WritingApiRequest,
  key: string | undefined,
  request: unknown,
  write: () => Promise<string>,
): Promise<string> {
  if (key === undefined) return write();
  const [receiptKey, fingerprint] = [receiptKeyOf(caller, key), hashText(canonicalJson(request))];
  const receipt = await caller.rows.receipt(receiptKey);
  if (receipt && receipt.request !== fingerprint)
    throw new RequestError(409, 'idempotency-conflict', 'That Idempotency-Key was used for another request.');
  if (receipt) return receipt.change;
  const change = await write();
  // A request that stores nothing counts towards no quota, so it must not leave a receipt either.
  if (change) await caller.rows.keepReceipt(receiptKey, { request: fingerprint, change });
  return change;
}
