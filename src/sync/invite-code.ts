export interface InviteCode {
  readonly campaign: string;
  readonly secret: string;
}

export function writeInviteCode({ campaign, secret }: InviteCode): string {
  return `${campaign}.${secret}`;
}

/** Finds the code in a link, a pasted message or the bare code. */
export function findInviteCode(text: string): InviteCode | undefined {
  const [, campaign, secret] = /(?<![\w-])([0-9a-f]{32})\.([\w-]{21,64})(?![\w-])/.exec(text) ?? [];
  return campaign && secret ? { campaign, secret } : undefined;
}
