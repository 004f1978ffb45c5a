import { sql } from 'kysely';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { serverSteps } from '../../migrations/server/index.js';
import { removeMember } from '../../src/domain/campaign/roster/member-commands.js';
import { serve } from '../cli/serve.js';
import { startupMessage } from '../cli/startup-message.js';
import { storeChanges } from '../sync/store-changes.js';
import { healthOf } from '../testing/health-of.js';
import { itSurvivesBeingKilled } from '../testing/kill-under-load.js';
import { describeWithPostgres } from '../testing/postgres.js';
import { itKeepsTheContract, itMigrates, itNumbersArrivals, sample } from '../testing/store-contract.js';
import { CAMPAIGN, refusedWith, rolling, syncAll, TestTable } from '../testing/test-table.js';
import { openPostgresStore } from './postgres-store.js';

function deferred() {
  let resolve;
  return Object.assign(new Promise((done) => (resolve = done)), { resolve });
}

describeWithPostgres('the PostgreSQL store', (postgres) => {
  const place = () => postgres.newDatabase().then((url) => (steps) => openPostgresStore(url, steps));
  itKeepsTheContract(place);
  itNumbersArrivals(place);
  itMigrates(place);
  itSurvivesBeingKilled(async () => ['--database-url', await postgres.newDatabase()]);

  async function settingUnderLock(name) {
    let rows;
    const look = async (db) => ({ rows } = await sql`select current_setting(${name}) as value`.execute(db));
    const store = await openPostgresStore(await postgres.newDatabase(), [...serverSteps, look]);
    await store.close();
    return rows[0].value;
  }

  it('commits synchronously on a server that does not by default', async () => {
    expect(await postgres.query('show synchronous_commit')).toEqual([{ synchronous_commit: 'off' }]);
    expect(await settingUnderLock('synchronous_commit')).toBe('on');
  });

  it('limits how long a writer waits for its lock, and holds it idle', async () => {
    expect(await settingUnderLock('lock_timeout')).toBe('15s');
    expect(await settingUnderLock('idle_in_transaction_session_timeout')).toBe('30s');
  });

  it('names no statement, since a transaction pooler may run the next one on another connection', async () => {
    let rows;
    const look = async (db) => ({ rows } = await sql`select name from pg_prepared_statements`.execute(db));
    await (await openPostgresStore(await postgres.newDatabase(), [...serverSteps, look])).close();
    expect(rows).toEqual([]);
  });

  it('has the server say at its start when a test notification does not come back', async () => {
    const url = new URL(await postgres.newDatabase());
    const port = Number(url.port);
    const greetingWith = async (notificationTimeout) => {
      const options = { port: 0, host: '127.0.0.1', appFiles: tmpdir(), notificationTimeout };
      const server = await serve({ ...options, databaseUrl: url.href });
      await server.close();
      return startupMessage(server, { place: '' });
    };
    expect(await greetingWith(50_000)).not.toContain('notification');

    // Like a transaction pooler, it lets LISTEN succeed and delivers nothing.
    const proxy = createServer((near) => {
      const far = connect(port, '127.0.0.1');
      near.on('data', (bytes) =>
        far.write(bytes.toString('latin1').replace('listen tableside', 'listen elsewhere'), 'latin1'),
      );
      near.on('error', () => undefined).on('close', () => far.destroy());
      far.on('error', () => undefined).pipe(near);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    url.port = proxy.address().port;
    expect(await greetingWith(100)).toMatch(/test notification did not come back[^]*session mode/);
    proxy.close();
  });

  it('gives up on connections that have fallen silent, and goes on with new ones', async () => {
    const url = new URL(await postgres.newDatabase());
    const [port, pairs] = [Number(url.port), []];
    const proxy = createServer((near) => {
      const far = connect(port, '127.0.0.1');
      near
        .on('error', () => undefined)
        .pipe(far.on('error', () => undefined))
        .pipe(near);
      pairs.push([near, far]);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    url.port = proxy.address().port;
    const store = await openPostgresStore(url.href, serverSteps, { forConnection: 2000 });
    const listening = deferred();
    store.watch({ missed: listening.resolve });
    for (const [near] of pairs) near.unpipe();
    const writes = await Promise.allSettled(
      [1, 2].map((time) => store.write('one', (campaign) => campaign.create(time))),
    );
    await listening;
    expect(writes.map(({ status }) => status)).toEqual(['rejected', 'fulfilled']);
    await store.close();
    for (const socket of pairs.flat()) socket.destroy();
    proxy.close();
  });

  describe('at /healthz', () => {
    let url, table;

    /** `setting` holds for every connection from then on, as the old ones are cut. */
    async function alterDatabase(setting) {
      const name = new URL(url).pathname.slice(1);
      await postgres.query(`alter database ${name} ${setting}`);
      await postgres.query(
        `select pg_terminate_backend(pid, 50000) from pg_stat_activity where datname = '${name}'`,
      );
    }

    beforeEach(async () => {
      url = await postgres.newDatabase();
      table = await TestTable.open(await openPostgresStore(url));
    });
    afterEach(() => table.close());

    it('names a database that cannot be reached', async () => {
      await alterDatabase('allow_connections false');
      expect(await healthOf(table)).toBe('503 database-unavailable');
    });

    it('fails on a read-only database, and on one that can write no file', async () => {
      await alterDatabase('set temp_file_limit = 0');
      await expectAsync(table.store.checkHealth()).toBeRejectedWithError(/temporary file size/);
      await alterDatabase('set default_transaction_read_only = on');
      await expectAsync(table.store.checkHealth()).toBeRejectedWithError(/read-only/);
    });

    it('names a full disk, as it does to a device', async () => {
      expect(await healthOf(table)).toBe('200 ok');
      await postgres.query(
        `create function no_room() returns trigger language plpgsql as 'begin raise disk_full; end';
         create trigger no_room before insert on changes execute function no_room()`,
        url,
      );
      await expectAsync(table.gm.sync()).toBeRejectedWith(refusedWith('disk-full'));
      expect(await healthOf(table)).toBe('503 disk-full');
    });
  });

  describe('under two instances', () => {
    let url, first, second, gm, ann;

    beforeEach(async () => {
      url = await postgres.newDatabase();
      // Both start on the empty database at once.
      [first, second] = await Promise.all(
        [0, 1].map(async () => TestTable.open(await openPostgresStore(url))),
      );
      ({ gm } = first);
      await gm.sync();
      ann = await second.join('Ann');
      await gm.sync();
    });
    afterEach(() => Promise.all([first.close(), second.close()]));

    async function listenAsAnn() {
      const socket = { hints: 0, hinted: deferred(), dropped: deferred() };
      const hint = () => ++socket.hints > 1 && socket.hinted.resolve();
      await second.service.listen(ann.membership, { hint, drop: socket.dropped.resolve });
      return socket;
    }

    /** Runs `work` in a transaction of the first instance, which stays open until it is released. */
    async function holdOpen(work) {
      const [written, release] = [deferred(), deferred()];
      const committed = first.store.write(CAMPAIGN, (campaign) =>
        work(campaign)
          .then(written.resolve)
          .then(() => release),
      );
      await written;
      return () => (release.resolve(), committed);
    }

    async function untilSomeoneWaits() {
      const waiting = `select 1 from pg_locks where locktype = 'advisory' and not granted`;
      while ((await postgres.query(waiting)).length === 0);
    }

    it('carries a roll to the other’s socket, without putting it in a notification', async () => {
      const [sent, notices] = [deferred(), []];
      second.store.watch({ onNotice: (_, notice) => notices.push(notice) });
      await second.service.listen(ann.membership, { hint: () => undefined, send: sent.resolve });
      gm.run(rolling('carried'));
      await gm.sync();
      expect(await sent).toContain('carried');
      expect(JSON.stringify(notices)).toContain('rolls/all');
      expect(JSON.stringify(notices)).not.toContain('carried');
    });

    it('skips nothing while one holds a transaction open', async () => {
      const commit = await holdOpen((campaign) => storeChanges(campaign, gm.run(rolling('slow'))));
      const pushing = ann.client.push(ann.membership, ann.run(rolling('quick')));
      await untilSomeoneWaits();
      expect((await ann.client.pull(ann.membership, [])).map(({ feed }) => feed)).toEqual(['main/all']);
      await second.store.write('other', (campaign) => campaign.create(1));
      await Promise.all([commit(), pushing]);
      const numbered = await second.store.read(CAMPAIGN, (campaign) => campaign.page('rolls/all', 0, 9));
      await syncAll(ann, gm);
      expect([numbered.map(({ payload }) => payload.definition.label), ann.labels, gm.labels]).toEqual([
        ['slow', 'quick'],
        ['quick', 'slow'],
        ['quick', 'slow'],
      ]);
    });

    it('gives up on a lock that the other keeps, and writes once it is free', async () => {
      const impatient = await openPostgresStore(url, serverSteps, { forLock: 100 });
      const write = () => impatient.write(CAMPAIGN, (campaign) => campaign.append([sample(CAMPAIGN)]));
      const commit = await holdOpen((campaign) => campaign.summary());
      await expectAsync(write()).toBeRejectedWithError(/lock timeout/);
      await commit();
      await expectAsync(write()).toBeResolved();
      await impatient.close();
    });

    it('refuses a push that was waiting behind its author’s removal', async () => {
      const commit = await holdOpen((campaign) => storeChanges(campaign, gm.run(removeMember(ann.actor.id))));
      const pushing = expectAsync(ann.client.push(ann.membership, ann.run(rolling('late')))).toBeRejectedWith(
        refusedWith('removed'),
      );
      await untilSomeoneWaits();
      await Promise.all([commit(), pushing]);
    });

    it('reads one snapshot while the other writes', async () => {
      await second.store.read(CAMPAIGN, async (campaign) => {
        const before = await campaign.feeds();
        await first.store.write(CAMPAIGN, (writer) => writer.append([sample(CAMPAIGN)]));
        expect([await campaign.feeds(), await campaign.changesOf('thing')]).toEqual([before, []]);
      });
    });

    it('hints across them to the audience alone, and drops whoever is removed', async () => {
      const socket = await listenAsAnn();
      gm.run(rolling('secret', 'private'));
      await gm.sync();
      gm.run(rolling('open'));
      await Promise.all([gm.sync(), socket.hinted]);
      gm.run(removeMember(ann.actor.id));
      await Promise.all([gm.sync(), socket.dropped]);
      expect(socket.hints).toBe(2);
    });

    it('goes on after all its connections were cut, and has devices catch up', async () => {
      const socket = await listenAsAnn();
      await postgres.query(
        `select pg_terminate_backend(pid) from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()`,
        url,
      );
      await socket.dropped;
      const again = await listenAsAnn();
      gm.run(rolling('after'));
      await Promise.all([gm.sync(), again.hinted]);
      await ann.sync();
      expect(ann.labels).toEqual(['after']);
    });
  });
});
