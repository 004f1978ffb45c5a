import { Kysely, PostgresDialect, sql, type Transaction } from 'kysely';
import pg from 'pg';
import { serverSteps, type ServerStep } from '../../migrations/server/index.js';
import { migrate } from './migrate.js';
import { CHANNEL, NoticeListener } from './postgres-notices.js';
import { listCampaigns, SqlCampaign, type Tables } from './sql-campaign.js';
import type { CampaignWriter, Store } from './store.js';

/** In milliseconds. */
interface Patience {
  /** Shorter than a device's, so that it hears of the failure. */
  readonly forLock: number;
  /** After a failover a connection can fall silent without closing, and only this side can give up on it. */
  readonly forConnection: number;
}

/** An instance that has hung must not keep a campaign locked. */
const IDLE_IN_TRANSACTION = '30s';

const types = new pg.TypeOverrides();
// Stamps and sizes stay below 2^53.
types.setTypeParser(pg.types.builtins.INT8, Number);

export async function openPostgresStore(
  url: string,
  steps: readonly ServerStep[] = serverSteps,
  { forLock = 15_000, forConnection = 18_000 }: Partial<Patience> = {},
): Promise<Store> {
  const connection = { connectionString: url, types, keepAlive: true, connectionTimeoutMillis: 10_000 };
  const pool = new pg.Pool(connection);
  // A connection that breaks fails its own query, or is replaced. Unheard, the event would end the process.
  pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
  const line = new NoticeListener(connection, forConnection);
  const close = async (): Promise<void> => void (await Promise.all([line.close(), db.destroy()]));

  try {
    await locked(db, 'migrations', forLock, (transaction) =>
      migrate(transaction as unknown as Kysely<unknown>, steps),
    );
    await line.open();
  } catch (error) {
    await close();
    throw error;
  }

  // Only from here on, since a migration may rightly take longer.
  const loans = new WeakMap<pg.PoolClient, NodeJS.Timeout>();
  pool.on('acquire', (client) =>
    loans.set(
      client,
      setTimeout(() => void (client as unknown as pg.Client).end(), forConnection),
    ),
  );
  pool.on('release', (_, client) => clearTimeout(loans.get(client)));

  const write = <T>(id: string, work: (writer: CampaignWriter) => Promise<T>): Promise<T> =>
    locked(db, `campaign ${id}`, forLock, async (transaction) => {
      const campaign = new SqlCampaign(transaction, id);
      const result = await work(campaign);
      const payloads = campaign.notices.map((notice) => JSON.stringify([id, notice]));
      if (payloads.length > 0)
        await sql`select pg_notify(${CHANNEL}, each) from unnest(${payloads}::text[]) each`.execute(
          transaction,
        );
      return result;
    });

  // Writers of one campaign wait here, and not each on a connection that other campaigns need.
  const turns = new Map<string, Promise<unknown>>();
  return {
    read: (id, work) =>
      db
        .transaction()
        .setIsolationLevel('repeatable read')
        .setAccessMode('read only')
        .execute((transaction) => work(new SqlCampaign(transaction, id))),
    peek: (id, work) => work(new SqlCampaign(db, id)),
    write(id, work) {
      const result = (turns.get(id) ?? Promise.resolve()).then(() => write(id, work));
      const turn: Promise<unknown> = result
        .catch(() => undefined)
        .then(() => turns.get(id) === turn && turns.delete(id));
      turns.set(id, turn);
      return result;
    },
    campaigns: () => listCampaigns(db),
    watch: (watcher) => line.watchers.push(watcher),
    checkHealth: () => db.transaction().execute(checkWritable),
    close,
  };
}

/** Fails on a read-only database and on a full disk, without writing a row. */
async function checkWritable(transaction: Transaction<Tables>): Promise<void> {
  await sql`delete from migrations where false`.execute(transaction);
  // SQL cannot ask for the free space. With so little memory, these rows go to a temporary file of 140 kB.
  await sql`set local work_mem = '64kB'`.execute(transaction);
  await sql`select count(*) from generate_series(1, 10000)`.execute(transaction);
}

/**
 * Numbers must commit in order, which sequences do not promise. The lock is an advisory one, since a new
 * campaign has no row yet, and each statement after it sees what the last holder committed.
 */
function locked<T>(
  db: Kysely<Tables>,
  name: string,
  patience: number,
  work: (db: Transaction<Tables>) => Promise<T>,
): Promise<T> {
  return db
    .transaction()
    .setIsolationLevel('read committed')
    .execute(async (transaction) => {
      // What stands after `from` is run first, so the limits hold while it waits.
      await sql`
        select pg_advisory_xact_lock(hashtextextended(${`tableside ${name}`}, 0)) from
          set_config('lock_timeout', ${String(patience)}, true) wait,
          set_config('idle_in_transaction_session_timeout', ${IDLE_IN_TRANSACTION}, true) idle,
          set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), true) durable
      `.execute(transaction);
      return work(transaction);
    });
}
