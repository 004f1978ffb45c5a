import Database from 'better-sqlite3';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serverSteps } from '../../migrations/server/index.js';
import { API_PATH } from '../api/api.js';
import { loggerFor } from '../cli/logging.js';
import { openSqliteStore } from '../store/sqlite-store.js';
import { healthOf } from '../testing/health-of.js';
import { CAMPAIGN, refusedWith, rolling, secret, TestTable } from '../testing/test-table.js';
import { CHECK_INTERVAL, CHECK_TIMEOUT, DISK_FULL, DISK_FULL_MEMORY, Health } from './health.js';

describe('/healthz on SQLite', () => {
  let folder, file, table, log, database;

  async function open(...options) {
    const logger = loggerFor({ logTo: { write: (line) => log.push(JSON.parse(line)) } });
    // The limits that these tests set hold for one connection, so they need the store's own.
    const pragma = spyOn(Database.prototype, 'pragma').and.callThrough();
    table = await TestTable.open(await openSqliteStore(file, ...options), { logger });
    database = pragma.calls.first().object;
    await table.gm.sync();
  }

  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'tableside-'));
    [file, log] = [join(folder, 'tableside.sqlite'), []];
  });
  afterEach(async () => {
    await table.close();
    rmSync(folder, { recursive: true, force: true });
  });

  it('names a database that takes no writes, and gives the cause only to the log', async () => {
    await open();
    database.pragma('query_only = on');
    expect(await healthOf(table)).toBe('503 database-unavailable');
    expect(log.map(({ err }) => err.code)).toEqual(['SQLITE_READONLY']);
    expect((await table.app.inject('/healthz')).body).not.toMatch(/readonly/i);
  });

  it('names a database whose file is gone', async () => {
    await open();
    rmSync(folder, { recursive: true });
    expect(await healthOf(table)).toBe('503 database-unavailable');
  });

  it('names a disk without room before any write has failed', async () => {
    await open(serverSteps, { minFreeBytes: Infinity });
    expect([await healthOf(table), log[0].msg]).toEqual(['503 disk-full', DISK_FULL.message]);
  });

  it('names a full disk to a device, an API caller and the host, and takes the changes once there is room', async () => {
    await open();
    expect(await healthOf(table)).toBe('200 ok');
    // SQLite then refuses to grow the file, with the same error as on a full disk.
    database.pragma('max_page_count = 1');
    for (let count = 0; count < 30; count++) table.gm.run(rolling('waits'));
    await expectAsync(table.gm.sync()).toBeRejectedWith(refusedWith('disk-full'));
    expect([log[0].msg, log[0].err.code]).toEqual([DISK_FULL.message, 'SQLITE_FULL']);
    expect(await healthOf(table)).toBe('503 disk-full');

    const reply = await table.app.inject({
      method: 'POST',
      url: `${API_PATH}/campaigns/${CAMPAIGN}/rolls`,
      headers: { authorization: `Bearer ${secret('gm')}` },
      payload: { expression: '900d1000' },
    });
    expect([reply.statusCode, reply.json()]).toEqual([507, { error: DISK_FULL }]);

    database.pragma('max_page_count = 100000');
    await table.gm.sync();
    expect((await table.join('Ann')).labels.length).toBe(30);
  });
});

describe('the health check', () => {
  let now, checkHealth, health;

  beforeEach(() => {
    jasmine.clock().install();
    [now, checkHealth] = [0, jasmine.createSpy().and.resolveTo()];
    health = new Health({ checkHealth }, { error: () => undefined }, () => now);
  });
  afterEach(() => jasmine.clock().uninstall());

  it('asks the database once in an interval, however many ask', async () => {
    await Promise.all([health.problem(), health.problem()]);
    now = CHECK_INTERVAL - 1;
    expect([await health.problem(), checkHealth.calls.count()]).toEqual([undefined, 1]);
    now = CHECK_INTERVAL;
    checkHealth.and.rejectWith(Object.assign(new Error('no space'), { code: 'ENOSPC' }));
    expect([await health.problem(), checkHealth.calls.count()]).toEqual([DISK_FULL, 2]);
  });

  it('gives up on a silent database, and starts no other check until that one ends', async () => {
    let answer;
    checkHealth.and.returnValue(new Promise((resolve) => (answer = resolve)));
    const asking = health.problem();
    jasmine.clock().tick(CHECK_TIMEOUT);
    expect(await asking).toEqual(refusedWith('database-unavailable'));
    now += 10 * CHECK_INTERVAL;
    expect([await health.problem(), checkHealth.calls.count()]).toEqual([await asking, 1]);
    await answer();
    now += CHECK_INTERVAL;
    expect(await health.problem()).toBeUndefined();
  });

  it('forgets a full disk with no write, since an unhealthy server may be sent none', async () => {
    health.noteDiskFull();
    now = DISK_FULL_MEMORY - 1;
    expect(await health.problem()).toBe(DISK_FULL);
    now = DISK_FULL_MEMORY;
    expect(await health.problem()).toBeUndefined();
  });
});
