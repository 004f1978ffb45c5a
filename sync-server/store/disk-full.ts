import { statfs } from 'node:fs/promises';

/** The codes for a full disk from SQLite, the operating system (including quotas) and PostgreSQL. */
const DISK_FULL_CODES = new Set(['SQLITE_FULL', 'ENOSPC', 'EDQUOT', '53100']);

export function isDiskFull(error: unknown): boolean {
  return error instanceof Error && DISK_FULL_CODES.has((error as NodeJS.ErrnoException).code ?? '');
}

/** Fails as a write would, unless the disk that holds `file` has `bytes` free. */
export async function requireFreeSpace(file: string, bytes: number): Promise<void> {
  const { bavail, bsize, blocks } = await statfs(file);
  // Some network and FUSE file systems report no size at all.
  if (blocks === 0 || bavail * bsize >= bytes) return;
  throw Object.assign(new Error(`Only ${bavail * bsize} bytes are free for ${file}.`), { code: 'ENOSPC' });
}
