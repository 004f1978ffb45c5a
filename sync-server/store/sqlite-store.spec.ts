import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { itSurvivesBeingKilled } from '../testing/kill-under-load.js';
import { itKeepsTheContract, itMigrates, itNumbersArrivals, sample } from '../testing/store-contract.js';
import { openDatabase, openSqliteStore } from './sqlite-store.js';

describe('the SQLite store', () => {
  let folder, file;

  function inspect(read) {
    const database = openDatabase(file);
    try {
      return read(database);
    } finally {
      database.close();
    }
  }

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

  it('leaves nothing of a deleted campaign in its file', async () => {
    const store = await openSqliteStore(file);
    await store.write('kept', (campaign) =>
      campaign.append([sample('kept', { payload: { name: 'Forgettable' } })]),
    );
    await store.write('kept', (campaign) => campaign.erase(2));
    await store.close();
    expect(readFileSync(file, 'latin1')).not.toContain('Forgettable');
  });

  const place = () => Promise.resolve((steps) => openSqliteStore(join(folder, 'other.sqlite'), steps));
  itKeepsTheContract(place);
  itNumbersArrivals(place);
  itMigrates(place);
  itSurvivesBeingKilled(() => ['--data', folder]);
});
