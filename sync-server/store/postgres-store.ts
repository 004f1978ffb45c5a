import { Kysely, PostgresDialect, sql, type Transaction } from 'kysely';
import pg from 'pg';
import { serverSteps, type ServerStep } from '../../migrations/server/index.js';
import { migrate } from './migrate.js';
import { PostgresDirect } from './postgres-direct.js';
import { CHANNEL, NoticeListener } from './postgres-notices.js';
import { SqlCampaignWriter } from './sql-campaign-writer.js';
import { listCampaigns, SqlCampaign } from './sql-campaign.js';
import type { CampaignWriter, Store } from './store.js';
import type { Tables } from './tables.js';

/** Timeouts, in milliseconds. */
interface Timeouts {
  /** Shorter than a device's request timeout, so that the device receives the error. */
  readonly forLock: number;
  /** After a failover a connection can hang without closing, so the client must time it out. */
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
  { forLock = 15_000, forConnection = 18_000 }: Partial<Timeouts> = {},
): Promise<Store> {
  const connection = { connectionString: url, types, keepAlive: true, connectionTimeoutMillis: 10_000 };
  const pool = new pg.Pool(connection);
  // Unhandled `error` events would end the process. A broken connection fails its query or is replaced.
  pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
  const listener = new NoticeListener(connection, forConnection);
  const close = async (): Promise<void> => void (await Promise.all([listener.close(), db.destroy()]));

  try {
    await locked(db, 'migrations', forLock, (transaction) =>
      migrate(transaction as unknown as Kysely<unknown>, steps),
    );
    await listener.open();
  } catch (error) {
    await close();
    throw error;
  }

  // Time out checked-out connections. This starts after the migrations, which may take longer.
  const checkoutTimers = new WeakMap<pg.PoolClient, NodeJS.Timeout>();
  pool.on('acquire', (client) =>
    checkoutTimers.set(
      client,
      setTimeout(() => void (client as unknown as pg.Client).end(), forConnection),
    ),
  );
  pool.on('release', (_, client) => clearTimeout(checkoutTimers.get(client)));

  const write = <T>(id: string, work: (writer: CampaignWriter) => Promise<T>): Promise<T> =>
    locked(db, `campaign ${id}`, forLock, async (transaction) => {
      const campaign = await SqlCampaignWriter.open(transaction, id, new PostgresDirect(transaction));
      const result = await work(campaign);
      const payloads = campaign.notices.map((notice) => JSON.stringify([id, notice]));
      if (payloads.length > 0)
        await sql`select pg_notify(${CHANNEL}, each) from unnest(${payloads}::text[]) each`.execute(
          transaction,
        );
      return result;
    });

  // Queue each campaign's writes in memory, so that waiting writers do not tie up pooled connections.
  const writeQueues = new Map<string, Promise<unknown>>();
  return {
    read: (id, work) =>
      db
        .transaction()
        .setIsolationLevel('repeatable read')
        .setAccessMode('read only')
        .execute((transaction) => work(new SqlCampaign(transaction, id))),
    readWithoutSnapshot: (id, work) => work(new SqlCampaign(db, id)),
    write(id, work) {
      const result = (writeQueues.get(id) ?? Promise.resolve()).then(() => write(id, work));
      const queueTail: Promise<unknown> = result
        .catch(() => undefined)
        .then(() => writeQueues.get(id) === queueTail && writeQueues.delete(id));
      writeQueues.set(id, queueTail);
      return result;
    },
    campaigns: () => listCampaigns(db),
    watch: (watcher) => listener.watchers.push(watcher),
    checkHealth: () => db.transaction().execute(checkWritable),
    close,
  };
}

/** Fails on a read-only database and on a full disk, without writing a row. */
async function checkWritable(transaction: Transaction<Tables>): Promise<void> {
  await sql`delete from migrations where false`.execute(transaction);
  // SQL cannot query free disk space. A tiny `work_mem` makes these rows spill to a 140 kB temporary file.
  await sql`set local work_mem = '64kB'`.execute(transaction);
  await sql`select count(*) from generate_series(1, 10000)`.execute(transaction);
}

/**
 * Runs `work` under a lock, since feed numbers must commit in order, which sequences do not guarantee. The
 * lock is advisory, as a new campaign has no row yet. Later statements see the last holder's commit.
 */
function locked<T>(
  db: Kysely<Tables>,
  name: string,
  lockTimeout: number,
  work: (db: Transaction<Tables>) => Promise<T>,
): Promise<T> {
  return db
    .transaction()
    .setIsolationLevel('read committed')
    .execute(async (transaction) => {
      // The `from` clause runs first, so the timeouts already apply while waiting for the lock.
      await sql`
        select pg_advisory_xact_lock(hashtextextended(${`tableside ${name}`}, 0)) from
          set_config('lock_timeout', ${String(lockTimeout)}, true) wait,
          set_config('idle_in_transaction_session_timeout', ${IDLE_IN_TRANSACTION}, true) idle,
          set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), true) durable
      `.execute(transaction);
      return work(transaction);
    });
}
