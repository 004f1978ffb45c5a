export interface InviteCode {
  readonly campaign: string;
  readonly secret: string;
}

export interface InviteLink extends InviteCode {
  /** The address that the link points to. A bare code has none. */
  readonly server?: string;
  /** Only in a link to a GM's seat, and never sent with a join. */
  readonly ownerKey?: string;
}

const CODE = /(?<![\w-])([0-9a-f]{32})\.([\w-]{21,64})(?:\.([\w-]{21,64}))?(?![\w-])/;
const ADDRESS = /(https?:\/\/[^\s#?@<>"]*\/)join#$/i;

export function writeInviteCode({ campaign, secret }: InviteCode): string {
  return `${campaign}.${secret}`;
}

/** The code rides in the fragment, which browsers send to no server and so to no log. */
export function writeInviteLink(link: InviteLink): string {
  const { server, ownerKey } = link;
  return `${server ? `${server}join#` : ''}${writeInviteCode(link)}${ownerKey ? `.${ownerKey}` : ''}`;
}

/** Finds the code in a link, a pasted message or the bare code. */
export function findInviteLink(text: string): InviteLink | undefined {
  const found = CODE.exec(text);
  const [, campaign, secret, ownerKey] = found ?? [];
  if (!found || !campaign || !secret) return undefined;
  const server = ADDRESS.exec(text.slice(Math.max(0, found.index - 500), found.index))?.[1];
  return { campaign, secret, server, ownerKey };
}
