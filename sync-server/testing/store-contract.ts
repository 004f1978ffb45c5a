import { sql } from 'kysely';
import { serverSteps } from '../../migrations/server/index.js';
import { sealChange } from '../../src/domain/changes/change.js';
import { addToDigest, EMPTY_DIGEST } from '../../src/sync/feed.js';

let made = 0;

export function sample(campaign, edits = {}) {
  const envelope = {
    entity: 'thing',
    author: 'gm',
    audience: 'all',
    action: 'action',
    stamp: ++made,
    version: 1,
  };
  return sealChange({ ...envelope, campaign, type: 'thing.made', payload: {}, ...edits });
}

/** `place` creates an empty database, and returns a function that opens a store on it. */
export function itKeepsTheContract(place) {
  describe('keeps the contract:', () => {
    let store;
    const append = (id, ...changes) => store.write(id, (campaign) => campaign.append(changes));
    const all = (id, feed = 'main/all') => store.read(id, (campaign) => campaign.page(feed, 0, 1000));
    const summary = (id) => store.read(id, (campaign) => campaign.summary());

    beforeEach(async () => {
      store = await (await place())();
      for (const [time, id] of ['one', 'two'].entries())
        await store.write(id, (campaign) => campaign.create(time));
    });
    afterEach(() => store.close());

    it('it numbers each feed of each campaign on its own, with a digest and a size', async () => {
      const [a, secret, b, other] = [
        sample('one'),
        sample('one', { audience: 'gm' }),
        sample('one'),
        sample('two'),
      ];
      await append('one', a, secret);
      await append('two', other);
      await append('one', b);
      await store.read('one', async (campaign) => {
        expect(await campaign.feeds()).toEqual(
          jasmine.arrayWithExactContents([
            { feed: 'main/all', head: 2, digest: addToDigest(EMPTY_DIGEST, [a, b]), highestStamp: b.stamp },
            { feed: 'main/gm', head: 1, digest: secret.id, highestStamp: secret.stamp },
          ]),
        );
        expect([await campaign.page('main/all', 1, 9), await campaign.sizes('main/all', -5, 1)]).toEqual([
          [b],
          [JSON.stringify(a).length],
        ]);
        expect(await campaign.changesOf('thing')).toEqual(jasmine.arrayWithExactContents([a, secret, b]));
      });
      const size = [a, secret, b].map((change) => JSON.stringify(change)).join('').length;
      expect([await summary('one'), await summary('three')]).toEqual([
        { size, joins: 0, deleted: false, hasEncryptedRemovals: true },
        undefined,
      ]);
      expect(await store.write('one', (campaign) => campaign.known([a.id, 'none']))).toEqual(new Set([a.id]));
    });

    it('it gives back any text and the largest stamp unchanged', async () => {
      const name = `'); drop table changes; -- \u0000 \ud83d \\ " $1 🎲`;
      const change = sample('one', { stamp: Number.MAX_SAFE_INTEGER, payload: { name } });
      await append('one', change);
      const [{ highestStamp }] = await store.read('one', (campaign) => campaign.feeds());
      expect([await all('one'), highestStamp]).toEqual([[change], Number.MAX_SAFE_INTEGER]);
    });

    it('it runs the writes of one campaign one at a time', async () => {
      await Promise.all(Array.from({ length: 30 }, () => append('one', sample('one'), sample('one'))));
      expect((await all('one')).length).toBe(60);
    });

    it('it keeps and announces a write only if all of it succeeds', async () => {
      const notices = [];
      const heard = new Promise((resolve) =>
        store.watch({ onNotice: (...notice) => resolve(notices.push(notice)) }),
      );
      const write = (audience, then) =>
        store.write('one', async (campaign) => {
          await campaign.append([sample('one')]);
          await campaign.countJoin();
          campaign.notify([{ audience }]);
          then();
        });
      await expectAsync(write('gm', jasmine.createSpy().and.throwError('late'))).toBeRejectedWithError(
        'late',
      );
      await write('all', () => undefined);
      await heard;
      expect([notices, (await all('one')).length, (await summary('one')).joins]).toEqual([
        [['one', { audience: 'all' }]],
        1,
        1,
      ]);
    });

    it('it counts what each member has written', async () => {
      const own = [sample('one', { author: 'ann', type: 'skill.created' }), sample('one', { author: 'ann' })];
      await append('one', own[0], sample('one'));
      await append('one', own[1]);
      await append('two', sample('two', { author: 'ann' }));
      await store.write('one', async (campaign) => {
        const size = own.map((change) => JSON.stringify(change)).join('').length;
        expect([await campaign.usageOf('ann'), await campaign.usageOf('bo')]).toEqual([
          { size, creations: 1 },
          { size: 0, creations: 0 },
        ]);
      });
    });

    it('it erases one campaign and leaves a tombstone', async () => {
      for (const id of ['one', 'two']) await append(id, sample(id));
      expect(await store.campaigns()).toEqual(['one', 'two']);
      await store.write('one', (campaign) => campaign.erase(9));
      expect([
        await all('one'),
        (await summary('one')).deleted,
        (await all('two')).length,
        await store.campaigns(),
      ]).toEqual([[], true, 1, ['two']]);
      expect(await store.read('one', (campaign) => campaign.feeds())).toEqual([]);
    });
  });
}

/** Only the HTTP API reads arrivals, so the simulation's store has none. */
export function itNumbersArrivals(place) {
  it('numbers the arrivals of rolls and strikes across feeds, appends and writes', async () => {
    const store = await (await place())();
    const roll = (audience, id = 'one') => sample(id, { entity: 'log', type: 'roll.made', audience });
    const arrivals = [
      roll('all'),
      roll('gm'),
      roll('all'),
      sample('one', { type: 'strike.made' }),
      roll('gm'),
    ];
    await store.write('two', (campaign) =>
      campaign.create(0).then(() => campaign.append([roll('all', 'two')])),
    );
    await store.write('one', async (campaign) => {
      await campaign.create(0);
      await campaign.append([...arrivals.slice(0, 3), sample('one')]);
      await campaign.append([arrivals[3]]);
    });
    await store.write('one', (campaign) => campaign.append([arrivals[4]]));
    await store.read('one', async (campaign) => {
      expect((await campaign.arrivals.after(0, 10)).map(({ number, change }) => [number, change])).toEqual(
        arrivals.map((change, index) => [index + 1, change]),
      );
      expect(await campaign.page('main/all', 1, 9)).toEqual([arrivals[3]]);
      expect(await campaign.page('rolls/gm', 0, 9)).toEqual([arrivals[1], arrivals[4]]);
    });
    await store.close();
  });
}

export function itMigrates(place) {
  describe('migrates:', () => {
    let open;
    const addNotes = (db) => sql`create table notes (text text)`.execute(db);
    const openAndClose = async (...more) => (await open([...serverSteps, ...more])).close();
    beforeEach(async () => (open = await place()));

    it('it counts the size of what the first step stored', async () => {
      const change = sample('old');
      const body = JSON.stringify(change);
      const firstWithData = async (db) => {
        await serverSteps[0](db);
        await sql`insert into campaigns values ('old', 1)`.execute(db);
        await sql`insert into changes values (${change.id}, 'old', 'main/all', 1, 'thing', 1, ${body})`.execute(
          db,
        );
      };
      await (await open([firstWithData])).close();
      const store = await open();
      expect(
        await store.read('old', async (campaign) => [
          await campaign.summary(),
          await campaign.changesOf('thing'),
        ]),
      ).toEqual([{ size: body.length, joins: 0, deleted: false, hasEncryptedRemovals: false }, [change]]);
      await store.close();
    });

    it('it leaves no trace of a step that fails, and runs a step once', async () => {
      const failing = (db) => addNotes(db).then(() => Promise.reject(new Error('broken step')));
      await expectAsync(openAndClose(failing)).toBeRejectedWithError('broken step');
      for (let start = 0; start < 2; start++) await expectAsync(openAndClose(addNotes)).toBeResolved();
    });

    it('it refuses a database from a newer version', async () => {
      await openAndClose(addNotes);
      await expectAsync(open()).toBeRejectedWithError(/from a newer Tableside/);
    });
  });
}
