import { sql } from 'kysely';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serverSteps } from '../../migrations/server/index.js';
import { openDatabase, openSqliteStore } from './sqlite-store.js';

describe('the SQLite store', () => {
  let folder, file;
  const addNotes = (db) => sql`create table notes (text text)`.execute(db);

  function inspect(read) {
    const database = openDatabase(file);
    try {
      return read(database);
    } finally {
      database.close();
    }
  }
  const tables = () =>
    inspect((database) =>
      database.prepare(`select name from sqlite_master where type = 'table'`).pluck().all(),
    );

  beforeEach(async () => {
    folder = mkdtempSync(join(tmpdir(), 'tableside-'));
    file = join(folder, 'test.sqlite');
    const store = await openSqliteStore(file);
    await store.write('kept', (campaign) => campaign.create(1));
    await store.close();
  });
  afterEach(() => rmSync(folder, { recursive: true }));

  it('syncs its log to disk at every commit', () => {
    const settings = inspect((database) =>
      ['journal_mode', 'synchronous'].map((name) => database.pragma(name, { simple: true })),
    );
    expect(settings).toEqual(['wal', 2]);
  });

  it('runs a new step once, and keeps the data', async () => {
    for (let start = 0; start < 2; start++) {
      const store = await openSqliteStore(file, [...serverSteps, addNotes]);
      expect(await store.read('kept', (campaign) => campaign.exists())).toBeTrue();
      await store.close();
    }
    expect(tables()).toContain('notes');
  });

  it('leaves no trace of a step that fails', async () => {
    const failing = (db) => addNotes(db).then(() => Promise.reject(new Error('broken step')));
    await expectAsync(openSqliteStore(file, [...serverSteps, failing])).toBeRejectedWithError('broken step');
    expect(tables()).not.toContain('notes');
  });

  it('refuses a database from a newer version', async () => {
    await (await openSqliteStore(file, [...serverSteps, addNotes])).close();
    await expectAsync(openSqliteStore(file)).toBeRejectedWithError(/from a newer Tableside/);
  });
});
