import { newDatabaseName } from '../../testing/device.js';
import type { Database } from './database.js';
import { openDatabase } from './open-database.js';

describe('a database whose connection has closed', () => {
  let name, db: Database, connection: IDBDatabase;
  const seat = { id: 'campaign', member: 'ann', token: 'secret' };
  const append = (text) => db.seats.update([seat.id], (row) => row && { ...row, member: row.member + text });
  const member = async () => (await db.seats.one(seat.id))?.member;
  const nextTask = () => new Promise((resolve) => setTimeout(resolve));

  const CLOSINGS = {
    'for the back/forward cache': () => {
      for (const type of ['pagehide', 'pageshow'])
        dispatchEvent(new PageTransitionEvent(type, { persisted: true }));
    },
    'with a close event': () => {
      connection.close();
      connection.dispatchEvent(new Event('close'));
    },
    'without any event': () => connection.close(),
  };

  beforeEach(async () => {
    name = newDatabaseName();
    db = await openDatabase({ name });
    const { put } = IDBObjectStore.prototype;
    spyOn(IDBObjectStore.prototype, 'put').and.callFake(function (this: IDBObjectStore, ...args) {
      if (this.transaction.db.name.endsWith('--seats')) connection = this.transaction.db;
      return put.apply(this, args);
    });
    await db.seats.put(seat);
  });
  afterEach(() => db.close());

  for (const [how, close] of Object.entries(CLOSINGS)) {
    it(`${how} stores each write once, and reads, every time`, async () => {
      close();
      await Promise.all([append('-a'), append('-b')]);
      close();
      await db.seats.update(['other'], (_, id) => ({ ...seat, id }), { likelyNew: true });
      close();
      const rows = await db.seats.find({ where: {} });
      expect(rows.map((row) => row.member.split('-').sort().join())).toEqual(['a,ann,b', 'ann']);
    });
  }

  it('fails while the browser refuses to open it, and works once it no longer does', async () => {
    CLOSINGS['with a close event']();
    const open = spyOn(IDBFactory.prototype, 'open').and.throwError(
      new DOMException('Connection to Indexed Database server lost', 'UnknownError'),
    );
    await expectAsync(append('-lost')).toBeRejectedWithError(/server lost/);
    open.and.callThrough();
    await nextTask();
    await append('-kept');
    expect(await member()).toBe('ann-kept');
  });

  it('is not made again, empty, after the browser has cleared it', async () => {
    await new Promise((resolve) => (indexedDB.deleteDatabase(connection.name).onsuccess = resolve));
    await expectAsync(db.seats.put(seat)).toBeRejectedWithError(/has cleared the data/);
    expect((await indexedDB.databases()).map((each) => each.name)).not.toContain(connection.name);
  });
});
