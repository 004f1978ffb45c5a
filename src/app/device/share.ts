export const canShareLinks = 'share' in navigator;

export async function shareLink(title: string, url: string): Promise<void> {
  // eslint-disable-next-line tableside/supported-apis -- Callers ask `canShareLinks` first.
  await navigator.share({ title, url }).catch(() => undefined);
}

/** Resolves to whether the text was copied. Plain http pages have no clipboard. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
