const REVOKE_URL_DELAY = 60_000;

/** A name that every file system takes, such as `Iron Wind 2031-04-09.csv`. */
export function fileNameOf(subject: string, ending: string): string {
  const safe = subject
    .replace(/[\\/:*?"<>|\p{Cc}\p{Cf}]+/gu, ' ')
    .replace(/^[\s.]+/, '')
    .trim();
  const today = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  return `${safe || 'Tableside'} ${today}${ending}`;
}

export function saveFile(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_URL_DELAY);
}

export function canSendFiles(): boolean {
  return (
    'canShare' in navigator &&
    // eslint-disable-next-line tableside/supported-apis -- It is called only where it exists.
    navigator.canShare({ files: [new File([''], 'test.txt', { type: 'text/plain' })] })
  );
}

/** Opens the share sheet, and says whether the file was handed to anything. */
export async function sendFile(file: File): Promise<'sent' | 'cancelled' | 'failed'> {
  // eslint-disable-next-line tableside/supported-apis -- Callers ask `canSendFiles` first.
  return navigator.share({ files: [file] }).then(
    () => 'sent',
    (error: Error) => (error.name === 'AbortError' ? 'cancelled' : 'failed'),
  );
}
