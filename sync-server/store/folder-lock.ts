import Database from 'better-sqlite3';
import { join } from 'node:path';

/**
 * Locks the folder for one server, and returns a function that unlocks it. Hints stay within a process, so
 * the devices of two servers on one SQLite database would miss each other's rolls.
 *
 * The lock is an open write transaction on a separate, empty database. Node has no file locks, but SQLite
 * takes an operating system lock, which is released however the process dies. The file is never removed,
 * since one server could then lock the removed file while another locks a new one.
 */
export function lockFolder(folder: string): () => void {
  const lock = new Database(join(folder, 'tableside.lock'), { timeout: 0 });
  try {
    // A journal on disk would be left behind by a server that is killed.
    lock.pragma('journal_mode = MEMORY');
    lock.exec('begin immediate');
  } catch (error) {
    lock.close();
    if ((error as NodeJS.ErrnoException).code !== 'SQLITE_BUSY') throw error;
    throw new Error(
      'another Tableside server is running on this folder. Stop it, or choose another folder with --data.',
      { cause: error },
    );
  }
  return () => void lock.close();
}
