import Database from 'better-sqlite3';
import { Kysely, sql, SqliteDialect, type SqliteDatabase } from 'kysely';
import { LRUCache } from 'lru-cache';
import { serverSteps, type ServerStep } from '../../migrations/server/index.js';
import { requireFreeSpace } from './disk-full.js';
import { migrate } from './migrate.js';
import { SqlCampaignWriter } from './sql-campaign-writer.js';
import { listCampaigns, SqlCampaign } from './sql-campaign.js';
import { SqliteDirect } from './sqlite-direct.js';
import type { Store, Watcher } from './store.js';
import type { Tables } from './tables.js';

/** How many characters of SQL are kept as prepared statements. A list has other SQL for each length. */
const REUSED_SQL = 40_000;
/** About what the largest request needs, with its indexes, in the write-ahead log plus the main file. */
const MIN_FREE_BYTES = 8 * 1024 * 1024;

export function openDatabase(file: string): Database.Database {
  const database = new Database(file);
  database.pragma('journal_mode = WAL');
  // In WAL mode the usual setting can lose the last commits to a power cut, after they were acknowledged.
  database.pragma('synchronous = FULL');
  database.pragma('foreign_keys = ON');
  // A deleted campaign must not stay readable in the file's free pages.
  database.pragma('secure_delete = ON');
  return database;
}

function reusingStatements(database: Database.Database): SqliteDatabase {
  const statements = new LRUCache<string, Database.Statement>({
    maxSize: REUSED_SQL,
    sizeCalculation: (_, text) => text.length,
  });
  return {
    close: () => void database.close(),
    prepare(text) {
      const statement = statements.get(text) ?? database.prepare(text);
      statements.set(text, statement);
      return statement;
    },
  };
}

export async function openSqliteStore(
  file: string,
  steps: readonly ServerStep[] = serverSteps,
  { minFreeBytes = MIN_FREE_BYTES } = {},
): Promise<Store> {
  const database = openDatabase(file);
  const prepared = reusingStatements(database);
  const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database: prepared }) });

  // Kysely gives its single connection to one caller at a time, which serializes writes as `Store` requires.
  const transaction = <T>(
    mode: 'deferred' | 'immediate',
    work: (db: Kysely<Tables>) => Promise<T>,
  ): Promise<T> =>
    db.connection().execute(async (connection) => {
      prepared.prepare(`begin ${mode}`).run([]);
      try {
        const result = await work(connection);
        prepared.prepare('commit').run([]);
        return result;
      } finally {
        if (database.inTransaction) database.exec('rollback');
      }
    });

  try {
    await transaction('immediate', (connection) => migrate(connection as Kysely<unknown>, steps));
  } catch (error) {
    await db.destroy();
    throw error;
  }
  const watchers: Watcher[] = [];
  return {
    read: (campaign, work) =>
      transaction('deferred', (connection) => work(new SqlCampaign(connection, campaign))),
    readWithoutSnapshot: (campaign, work) => work(new SqlCampaign(db, campaign)),
    async write(id, work) {
      const [result, { notices }] = await transaction('immediate', async (connection) => {
        const campaign = await SqlCampaignWriter.open(connection, id, new SqliteDirect(prepared));
        return [await work(campaign), campaign] as const;
      });
      for (const watcher of watchers) for (const notice of notices) watcher.onNotice(id, notice);
      return result;
    },
    campaigns: () => listCampaigns(db),
    watch: (watcher) => void watchers.push(watcher),
    async checkHealth() {
      // This also fails if the file was deleted, which SQLite itself would not notice.
      if (!database.memory) await requireFreeSpace(file, minFreeBytes);
      // Setting this unused number writes one page to disk, even though its value stays the same.
      await transaction('immediate', (connection) => sql`pragma user_version = 0`.execute(connection));
    },
    close: () => db.destroy(),
  };
}
