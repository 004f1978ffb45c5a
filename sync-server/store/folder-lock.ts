import Database from 'better-sqlite3';
import { join } from 'node:path';

/**
 * Takes the folder for one server, and returns the way to release it. Hints pass only within a process, so
 * the devices of two servers on one SQLite database would miss each other's rolls.
 *
 * The lock is an open write transaction on an empty database of its own. Node has no file locks, while
 * SQLite takes the operating system's, which ends with the process however that dies. The file is never
 * removed, since one server could then lock the removed file while another locks a new one.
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
