import Database from 'better-sqlite3';
import { existsSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { databaseLocationOf, requireDatabaseFile, type StoreOptions } from '../store/open-store.js';

/** Copies a snapshot, including the write-ahead log, to a temporary file that is renamed when complete. */
export async function backUp(file: string, options: StoreOptions): Promise<string> {
  if (options.databaseUrl) throw new Error('This copies SQLite only. Back PostgreSQL up with pg_dump.');
  requireDatabaseFile(options);
  const [target, partial] = [resolve(file), resolve(`${file}.${process.pid}.partial`)];
  if (existsSync(target)) throw new Error(`${target} exists already. Name a new file.`);
  const database = new Database(databaseLocationOf(options), { readonly: true });
  try {
    // The backup holds every secret, so only its owner may read it.
    const handle = await open(partial, 'wx', 0o600);
    try {
      database.prepare('vacuum into ?').run(partial);
      await handle.sync();
    } finally {
      await handle.close();
    }
    await rename(partial, target);
  } catch (error) {
    await rm(partial, { force: true });
    throw new Error(`Cannot write ${target}: ${(error as Error).message}`, { cause: error });
  } finally {
    database.close();
  }
  return `The database was copied to ${target}`;
}
