import { TestBed } from '@angular/core/testing';
import { createCharacter } from '../../../domain/campaign/sheet/character-commands.js';
import { parseDice } from '../../../domain/rulesets/define.js';
import { fillDisk, useDevice, valueOf } from '../../testing/device.js';
import { Campaigns } from '../campaigns/campaigns.js';
import { injectBackups } from '../campaigns/inject-backups.js';
import type { CampaignSession } from '../session/campaign-session.js';
import { finishRemoval, removeCampaign } from './removal.js';

describe('removing a campaign', () => {
  const device = useDevice();
  let session: CampaignSession;
  const campaigns = () => TestBed.inject(Campaigns);
  const listed = async () => (await campaigns().list()).map(({ id }) => id);
  const remove = async () => campaigns().remove(session.id, await campaigns().unsent(session.id));
  const roll = (by = session) =>
    by.roller.roll({ definition: valueOf(parseDice('d6')), visibility: 'public' });
  const backups = () => TestBed.runInInjectionContext(injectBackups);

  /** Read past RxDB, which would hide tombstones. */
  async function rowsThatName(id: string) {
    const settled = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const rows: unknown[] = [];
    for (const { name = '' } of await indexedDB.databases()) {
      if (!name.includes(device.databaseName())) continue;
      const database = await settled(indexedDB.open(name));
      rows.push(...(await settled(database.transaction('docs').objectStore('docs').getAll())));
      database.close();
    }
    return rows.filter((row) => JSON.stringify(row).includes(id));
  }

  beforeEach(async () => {
    ({ session } = await device.campaignWithCharacter('dnd5e'));
    valueOf(await roll());
  });

  it('erases every row of it, and none of another', async () => {
    const { session: other } = await device.campaignWithCharacter('d6');
    await roll(other);
    const db = await device.database();
    await db.cursors.put({ id: `${session.id}/main/all`, campaign: session.id, cursor: {} as never });
    await (await backups()).noteBackup(session.id);
    const kept = await rowsThatName(other.id);
    expect(kept.length).toBeGreaterThan(8);

    valueOf(await remove());
    expect(await rowsThatName(session.id)).toEqual([]);
    expect(await rowsThatName(other.id)).toEqual(kept);
    expect(await listed()).toEqual([other.id]);
    expect(await campaigns().open(session.id)).toBeUndefined();
    expect([session, other].map((each) => campaigns().isRemoved(each))).toEqual([true, false]);
  });

  it('is refused when a change was made after the person agreed', async () => {
    const agreed = await campaigns().unsent(session.id);
    await roll();
    expect(await campaigns().remove(session.id, agreed)).toEqual({
      ok: false,
      error: jasmine.objectContaining({ code: 'unsent-changes' }),
    });
    expect(await listed()).toEqual([session.id]);
  });

  it('counts as unsent what waits, is held or may be offered again', async () => {
    const { changes, rolls } = await device.database();
    const ids = (await changes.find({ where: { campaign: session.id }, orderBy: ['entity'] })).map(
      ({ id }) => id,
    );
    const error = { code: 'no', message: 'No.' };
    const standings = [
      { status: 'held' },
      { status: 'refused', error },
      { status: 'refused', error: { ...error, dismissed: true } },
    ] as const;
    await changes.update(
      ids,
      (row, id) => row && { ...row, ...(standings[ids.indexOf(id)] ?? { status: 'confirmed' }) },
    );
    expect(await campaigns().unsent(session.id)).toBe(3);
    await rolls.update([session.rolls.recent()[0].id], (row) => row && { ...row, status: 'confirmed' });
    expect(await campaigns().unsent(session.id)).toBe(2);
  });

  it('lets no session that still holds it write it back', async () => {
    valueOf(await remove());
    expect([(await roll()).ok, (await session.run(createCharacter('Ghost'))).ok]).toEqual([false, false]);
    expect(await rowsThatName(session.id)).toEqual([]);
  });

  it('leaves it whole if the seat cannot be deleted', async () => {
    const mend = fillDisk('seats');
    expect((await remove()).ok).toBeFalse();
    mend();
    await device.restart();
    await campaigns().resume();
    const reopened = await device.open(session.id);
    expect([reopened.state().list('character').length, reopened.rolls.recent().length]).toEqual([1, 1]);
  });

  for (const table of ['views', 'changes', 'rolls']) {
    it(`is finished by the next start if it stops at the ${table}`, async () => {
      const mend = fillDisk(table);
      valueOf(await remove());
      expect(await listed()).toEqual([]);
      expect((await rowsThatName(session.id)).length).toBeGreaterThan(1);
      mend();
      await device.restart();
      await campaigns().resume();
      expect(await rowsThatName(session.id)).toEqual([]);
    });
  }

  it('can be followed by restoring a backup, also over the remains', async () => {
    const file = valueOf(await (await backups()).write(session, 'backup'));
    const mend = fillDisk('changes');
    valueOf(await remove());
    mend();
    const summary = valueOf(await (await backups()).check(file, () => undefined));
    expect(summary.fresh).toBe(summary.changes + summary.rolls);
    valueOf(await (await backups()).restore(file, summary, () => undefined));
    await campaigns().resume();
    const restored = await device.open(session.id);
    expect([restored.state().list('character')[0].name, restored.rolls.recent().length]).toEqual([
      'Mirel',
      1,
    ]);
    expect((await roll(restored)).ok).toBeTrue();
  });

  it('spares a copy that has come back while it was still under way', async () => {
    const [db, seat] = [await device.database(), session.seat()];
    const find = db.rolls.find.bind(db.rolls);
    const search = spyOn(db.rolls, 'find').and.callFake(async (query) => {
      search.and.callThrough();
      await finishRemoval(db, seat.id);
      await db.seats.put(seat);
      await db.rolls.put({ ...row, id: 'unsent' });
      return find(query);
    });
    const [row] = await find({ where: { campaign: seat.id }, orderBy: ['age'] });
    await removeCampaign(db, seat.id);
    expect((await find({ where: { campaign: seat.id }, orderBy: ['age'] })).map(({ id }) => id)).toEqual([
      'unsent',
    ]);
  });

  it('is what becomes of a new one that cannot be filled', async () => {
    const made = await campaigns().create({ name: 'Half made', ruleset: 'd6', gmName: 'GM' }, [
      createCharacter(' '),
    ]);
    expect([made.ok, await listed(), await rowsThatName('Half made')]).toEqual([false, [session.id], []]);
  });
});
