import Database from 'better-sqlite3';
import { Kysely, SqliteDialect } from 'kysely';
import { serverSteps, type ServerStep } from '../../migrations/server/index.js';
import { migrate } from './migrate.js';
import { SqlCampaign, type Tables } from './sql-campaign.js';
import type { Store } from './store.js';

export function openDatabase(file: string): Database.Database {
  const database = new Database(file);
  database.pragma('journal_mode = WAL');
  // In WAL mode the usual setting can lose the last commits to a power cut, after they were acknowledged.
  database.pragma('synchronous = FULL');
  database.pragma('foreign_keys = ON');
  return database;
}

export async function openSqliteStore(
  file: string,
  steps: readonly ServerStep[] = serverSteps,
): Promise<Store> {
  const database = openDatabase(file);
  const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database }) });

  // Kysely lends its one connection to one caller at a time, which is the lock that the contract asks for.
  const transaction = <T>(
    mode: 'deferred' | 'immediate',
    work: (db: Kysely<Tables>) => Promise<T>,
  ): Promise<T> =>
    db.connection().execute(async (connection) => {
      database.exec(`begin ${mode}`);
      try {
        const result = await work(connection);
        database.exec('commit');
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
  return {
    read: (campaign, work) =>
      transaction('deferred', (connection) => work(new SqlCampaign(connection, campaign))),
    write: (campaign, work) =>
      transaction('immediate', (connection) => work(new SqlCampaign(connection, campaign))),
    close: () => db.destroy(),
  };
}
