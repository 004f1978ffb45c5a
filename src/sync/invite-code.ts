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

/** Starts the secret of a recovery code that has an owner key, so that losing the whole key is noticed too. */
export const BEFORE_OWNER_KEY = 'keyed-';

const ADDRESS = /(https?:\/\/[^\s#?@<>"]*\/)join\/?#$/i;
const OTHER_SERVER = /^@(https?:\/\/[^\s#?@<>"]*\/)/i;

export function writeInviteCode({ campaign, secret }: InviteCode): string {
  return `${campaign}.${secret}`;
}

/**
 * The code rides in the fragment, which browsers send to no server and so to no log. A link that opens
 * an `app` elsewhere than on the server names the server after the code.
 */
export function writeInviteLink(link: InviteLink, app = link.server): string {
  const { server, ownerKey } = link;
  const code = `${writeInviteCode(link)}${ownerKey ? `.${ownerKey}` : ''}`;
  return server ? `${app}join#${code}${app === server ? '' : `@${server}`}` : code;
}

/** For the server, which is sent a code without its owner key. */
export function findInviteCode(text: string): InviteCode | undefined {
  const [, campaign, secret] = CODE.exec(text) ?? [];
  return campaign && secret ? { campaign, secret } : undefined;
}

/** Finds the code in a link, a pasted message or the bare code. Finds nothing in one that was cut short. */
export function findInviteLink(text: string): InviteLink | undefined {
  const found = CODE.exec(text);
  const [, campaign, secret, ownerKey] = found ?? [];
  if (!found || !campaign || !secret) return undefined;
  const isWhole = ownerKey ? campaignIdOf(ownerKey) === campaign : !secret.startsWith(BEFORE_OWNER_KEY);
  if (!isWhole) return undefined;
  const [start, end] = [found.index, found.index + found[0].length];
  const server =
    OTHER_SERVER.exec(text.slice(end, end + 500))?.[1] ??
    ADDRESS.exec(text.slice(Math.max(0, start - 500), start))?.[1];
  return { campaign, secret, server, ownerKey };
}
