import { campaignIdOf } from '../domain/campaign/roster/ids.js';

export interface InviteCode {
  readonly campaign: string;
  readonly secret: string;
}

export interface InviteLink extends InviteCode {
  /** The campaign's server. A bare code has none. */
  readonly server?: string;
  /** Only in a link to a GM's seat, and never sent with a join. */
  readonly ownerKey?: string;
}

const CODE = /(?<![\w-])([0-9a-f]{32})\.([\w-]{21,64})(?:\.([\w-]+))?(?![\w-])/;

/** Prefixes the secret of a recovery code that has an owner key, so that a cut-off key is detected. */
export const RECOVERY_SECRET_PREFIX = 'keyed-';

const ADDRESS = /(https?:\/\/[^\s#?@<>"]*\/)join\/?#$/i;
const OTHER_SERVER = /^@(https?:\/\/[^\s#?@<>"]*\/)/i;

export function writeInviteCode({ campaign, secret }: InviteCode): string {
  return `${campaign}.${secret}`;
}

/**
 * The code goes in the URL fragment, which browsers never send, so it stays out of server logs. If `app` is
 * hosted apart from the sync server, the link names the server after the code.
 */
export function writeInviteLink(link: InviteLink, app = link.server): string {
  const { server, ownerKey } = link;
  const code = `${writeInviteCode(link)}${ownerKey ? `.${ownerKey}` : ''}`;
  return server ? `${app}join#${code}${app === server ? '' : `@${server}`}` : code;
}

/** Parses a code as the server receives it, without an owner key. */
export function findInviteCode(text: string): InviteCode | undefined {
  const [, campaign, secret] = CODE.exec(text) ?? [];
  return campaign && secret ? { campaign, secret } : undefined;
}

/** Finds the code in a link, a pasted message or a bare code. Undefined if the code is truncated. */
export function findInviteLink(text: string): InviteLink | undefined {
  const found = CODE.exec(text);
  const [, campaign, secret, ownerKey] = found ?? [];
  if (!found || !campaign || !secret) return undefined;
  const isWhole = ownerKey ? campaignIdOf(ownerKey) === campaign : !secret.startsWith(RECOVERY_SECRET_PREFIX);
  if (!isWhole) return undefined;
  const [start, end] = [found.index, found.index + found[0].length];
  const server =
    OTHER_SERVER.exec(text.slice(end, end + 500))?.[1] ??
    ADDRESS.exec(text.slice(Math.max(0, start - 500), start))?.[1];
  return { campaign, secret, server, ownerKey };
}
