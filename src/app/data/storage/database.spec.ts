import { clientSteps } from '../../../../migrations/client/index.js';
import type { CollectionStep } from '../../../../migrations/client/step.js';
import { newDatabaseName } from '../../testing/device.js';
import type { Database } from './database.js';
import { NewerDataError, openDatabase } from './open-database.js';

describe('the database', () => {
  let name, db: Database;
  const seat = { id: 'campaign', member: 'ann', token: 'secret' };
  const withStep = (upgrade) => [
    ...clientSteps,
    { seats: { schema: (clientSteps[0]['seats'] as CollectionStep).schema, upgrade } },
  ];
  const movingServer = (row) => ({ ...row, server: 'https://moved.example/' });

  beforeEach(async () => {
    name = newDatabaseName();
    db = await openDatabase({ name });
    await db.seats.put(seat);
  });
  afterEach(() => db.close());

  it('writes with strict durability', async () => {
    const put = spyOn(IDBObjectStore.prototype, 'put').and.callThrough();
    await db.seats.put({ ...seat, member: 'bo' });
    expect((put.calls.mostRecent().object as IDBObjectStore).transaction.durability).toBe('strict');
  });

  it('loses neither of two updates that race', async () => {
    const append = (text) =>
      db.seats.update([seat.id], (row) => row && { ...row, member: row.member + text });
    await Promise.all([append('-a'), append('-b')]);
    expect((await db.seats.one(seat.id))?.member).toBe('ann-a-b');
  });

  for (let steps = 1; steps < clientSteps.length; steps++) {
    it(`opens what was stored at step ${steps}`, async () => {
      await db.close();
      name = newDatabaseName();
      db = await openDatabase({ name, steps: clientSteps.slice(0, steps) });
      await db.seats.put(seat);
      await db.close();
      db = await openDatabase({ name });
      expect(await db.seats.one(seat.id)).toEqual(jasmine.objectContaining(seat));
      expect(await db.views.find({ where: { campaign: seat.id } })).toEqual([]);
      const left = (await indexedDB.databases()).filter((each) => each.name?.includes(name));
      expect(left.map((each) => each.name?.split('--')[2])).not.toContain('skills');
    });
  }

  it('carries rows through a new step', async () => {
    await db.close();
    db = await openDatabase({ name, steps: withStep(movingServer) });
    expect(await db.seats.one(seat.id)).toEqual(jasmine.objectContaining(movingServer(seat)));
  });

  it('says so when a step throws, and has lost nothing once it is mended', async () => {
    await db.close();
    const broken = withStep(jasmine.createSpy().and.throwError('broken step'));
    await expectAsync(openDatabase({ name, steps: broken })).toBeRejectedWithError(
      /Upgrading the stored seats failed/,
    );
    db = await openDatabase({ name, steps: withStep(movingServer) });
    expect((await db.seats.one(seat.id))?.token).toBe('secret');
  });

  describe('with many rows to upgrade', () => {
    const ROWS = 2500;
    const upgradedRows = async () =>
      (await db.seats.find({ where: {} })).filter(({ server }) => server).length;

    beforeEach(async () => {
      await db.seats.update(
        Array.from({ length: ROWS - 1 }, (_, index) => `seat${index}`),
        (_, id) => ({ ...seat, id }),
      );
      await db.close();
    });

    it('reports how far it has come, and nothing on the next start', async () => {
      const shares: number[] = [];
      const options = { name, steps: withStep(movingServer), upgrading: (share) => shares.push(share) };
      await (await openDatabase(options)).close();
      const reported = shares.splice(0);
      db = await openDatabase(options);
      expect([reported, reported.some((share) => share > 0 && share < 1), shares]).toEqual([
        reported.toSorted((a, b) => a - b),
        true,
        [],
      ]);
      expect(await upgradedRows()).toBe(ROWS);
    }, 60_000);

    it('has every row after a step that threw half way and was mended', async () => {
      let seen = 0;
      const failing = (row) => {
        if (++seen > 1500) throw new Error('broken step');
        return movingServer(row);
      };
      await expectAsync(openDatabase({ name, steps: withStep(failing) })).toBeRejectedWithError(
        /Nothing was lost/,
      );
      db = await openDatabase({ name, steps: withStep(movingServer) });
      expect(await upgradedRows()).toBe(ROWS);
    }, 60_000);
  });

  it('tells this tab when another has a newer fold', async () => {
    const outdated = jasmine.createSpy();
    await db.close();
    db = await openDatabase({ name, outdated });
    await db.device.put({ id: 'fold', value: 1000 });
    expect(outdated).toHaveBeenCalled();
  });

  it('is not opened by older code', async () => {
    await db.close();
    await (await openDatabase({ name, steps: withStep(undefined) })).close();
    await expectAsync(openDatabase({ name })).toBeRejectedWithError(NewerDataError);
  });
});
