import { createHmac, timingSafeEqual } from 'node:crypto';
import { RequestError } from '../../sync/request-error.js';
import type { SyncSettings } from '../../sync/settings.js';
import type { TokenIds } from '../caller.js';

// A browser's EventSource sends no headers, and a token in an address would end up in a proxy's log. A ticket
// stands in for the token: it soon expires, and only opens the stream. It is signed rather than stored, so
// every server instance with the same secret accepts it.

export const TICKET_SECONDS = 60;

type Signer = Pick<SyncSettings, 'secret' | 'now'>;

export function makeTicket(signer: Signer, campaign: string, ids: TokenIds): string {
  const expires = signer.now() + TICKET_SECONDS * 1000;
  return signed(signer, campaign, Buffer.from(JSON.stringify([ids, expires])).toString('base64url'));
}

/** Gives the ids of the token that the ticket was made for, which may have been revoked since. */
export function readTicket(signer: Signer, campaign: string, ticket: string): TokenIds {
  const [content = ''] = ticket.split('.');
  const [given, expected] = [Buffer.from(ticket), Buffer.from(signed(signer, campaign, content))];
  if (given.length === expected.length && timingSafeEqual(given, expected)) {
    const [ids, expires] = JSON.parse(Buffer.from(content, 'base64url').toString()) as [TokenIds, number];
    if (signer.now() < expires) return ids;
  }
  throw new RequestError(
    401,
    'invalid-ticket',
    'That ticket has expired, or is not this campaign’s. Get a new one.',
  );
}

function signed({ secret }: Signer, campaign: string, content: string): string {
  const signature = createHmac('sha256', secret).update(`stream ticket ${campaign} ${content}`);
  return `${content}.${signature.digest('base64url')}`;
}
