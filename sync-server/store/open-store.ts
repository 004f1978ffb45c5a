import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { isDiskFull } from './disk-full.js';
import type { Store } from './store.js';

export interface StoreOptions {
  /** The folder for SQLite, which is used unless there is a `databaseUrl`. */
  readonly data: string;
  readonly databaseUrl?: string;
}

/** npm 12 runs a package's install script only once it is allowed, and until then `rebuild` does nothing. */
const BUILD_SQLITE = `SQLite is not built for this Node. Where Tableside is installed, run:
  npm pkg set allowScripts.better-sqlite3=true --json
  npm rebuild better-sqlite3 --ignore-scripts=false
On Node 20, or with no way to GitHub, that needs Python, make and a C++ compiler.`;

/** Describes the database's location for messages, without the password. */
export function databaseLocationOf({ data, databaseUrl }: StoreOptions): string {
  if (!databaseUrl) return resolve(join(data, 'tableside.sqlite'));
  const { host, pathname } = URL.canParse(databaseUrl) ? new URL(databaseUrl) : { host: '', pathname: '' };
  return `PostgreSQL${host && ` at ${host}${pathname}`}`;
}

/** Throws if the SQLite file is missing, so that a mistyped folder does not get a new, empty database. */
export function requireDatabaseFile(options: StoreOptions): void {
  if (!options.databaseUrl && !existsSync(databaseLocationOf(options)))
    throw new Error(
      `There is no ${databaseLocationOf(options)}. Give the server’s own --data or --database-url.`,
    );
}

export async function openStore(options: StoreOptions): Promise<Store> {
  const { databaseUrl } = options;
  if (databaseUrl && !/^postgres(ql)?:\/\//.test(databaseUrl))
    throw new Error('A database URL looks like postgres://user:password@host/database.');
  try {
    if (databaseUrl) return await (await import('./postgres-store.js')).openPostgresStore(databaseUrl);
    await makeDataFolder(options);
    return await (await import('./sqlite-store.js')).openSqliteStore(databaseLocationOf(options));
  } catch (error) {
    throw cannotUse(options, error);
  }
}

/** Like `openStore`, and keeps other servers off a SQLite folder until the store is closed. */
export async function openStoreForServer(options: StoreOptions): Promise<Store> {
  if (options.databaseUrl) return openStore(options);
  // The lock comes first, so that a newer server does not migrate the database under a running one.
  const unlock = await lockDataFolder(options);
  try {
    const store = await openStore(options);
    return { ...store, close: () => store.close().finally(unlock) };
  } catch (error) {
    unlock();
    throw error;
  }
}

async function lockDataFolder(options: StoreOptions): Promise<() => void> {
  try {
    await makeDataFolder(options);
    return (await import('./folder-lock.js')).lockFolder(options.data);
  } catch (error) {
    throw cannotUse(options, error);
  }
}

async function makeDataFolder({ data }: StoreOptions): Promise<void> {
  await mkdir(data, { recursive: true, mode: 0o700 });
}

/** Wraps a failure to open the database in an error that gives its location and the remedy. */
function cannotUse(options: StoreOptions, error: unknown): Error {
  return new Error(`Cannot use ${databaseLocationOf(options)}: ${explain(error as Error, options)}`, {
    cause: error,
  });
}

function explain(error: NodeJS.ErrnoException, { databaseUrl }: StoreOptions): string {
  const { message, code = '' } = error;
  // On a full disk, SQLite first fails to grow its shared-memory file.
  if (isDiskFull(error) || code === 'SQLITE_IOERR_SHMSIZE') return 'its disk is full. Make room there.';
  if (databaseUrl) return message || code;
  if (/^(EACCES|EPERM|EROFS|SQLITE_CANTOPEN|SQLITE_READONLY)/.test(code))
    return 'this user may not write there. Choose another folder with --data.';
  if (/^(EEXIST|ENOTDIR)$/.test(code)) return 'a file is in the folder’s place. Choose a folder with --data.';
  if (/bindings file|NODE_MODULE_VERSION/.test(message)) return BUILD_SQLITE;
  return message || code;
}
