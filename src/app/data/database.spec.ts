import { clientSteps } from '../../../migrations/client/index.js';
import { newDatabaseName } from '../testing/device.js';
import { NewerDataError, openDatabase, type Database } from './database.js';

describe('the database', () => {
  let name, db: Database;
  const seat = { id: 'campaign', member: 'ann', token: 'secret' };
  const withStep = (upgrade) => [
    ...clientSteps,
    { seats: { schema: clientSteps[0]['seats'].schema, upgrade } },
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
      expect(await db.creatures.find({ where: { campaign: seat.id } })).toEqual([]);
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
