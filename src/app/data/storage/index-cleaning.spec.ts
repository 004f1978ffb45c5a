import { createCharacter } from '../../../domain/campaign/sheet/character-commands.js';
import { ROLL_LOG } from '../../../domain/changes/change.js';
import { parseDice } from '../../../domain/rulesets/define.js';
import { useDevice, valueOf } from '../../testing/device.js';
import { UPDATES_PER_CLEANING } from './index-cleaning.js';

describe('stale index entries', () => {
  const device = useDevice();
  let session, cleaned: string[];

  /** Returns the ranges that were read in a writing transaction. The searches wait for any that is under way. */
  async function cleanedSinceLastAsked() {
    for (let round = 0; round < 2; round++) await session.store.unconfirmed();
    return cleaned.splice(0);
  }

  async function rollAndConfirm(times) {
    const request = { definition: valueOf(parseDice('d6')), visibility: 'public' };
    valueOf(await session.roller.roll(request, times));
    await session.store.confirm(
      (await session.store.unconfirmed()).filter(({ entity }) => entity === ROLL_LOG),
    );
  }

  beforeEach(async () => {
    const { id } = (await device.campaignWithCharacter('dnd5e')).session;
    await device.restart();
    session = await device.open(id);
    cleaned = [];
    const { getAllKeys } = IDBIndex.prototype;
    spyOn(IDBIndex.prototype, 'getAllKeys').and.callFake(function (this: IDBIndex, ...args) {
      const { mode, db } = this.objectStore.transaction;
      // Dexie passes the range in an object of options where the browser takes one.
      const { lower } = (args[0] as { query?: IDBKeyRange }).query ?? (args[0] as IDBKeyRange);
      if (mode === 'readwrite') cleaned.push(`${db.name.split('--')[2]} ${lower[2]}`);
      return getAllKeys.apply(this, args);
    });
  });

  it('are removed from the unfolded and unsynced changes after the first edit, but not after the next', async () => {
    valueOf(await session.run(createCharacter('Ada')));
    expect(await cleanedSinceLastAsked()).toEqual(['changes no', 'changes pending', 'changes received']);
    valueOf(await session.run(createCharacter('Bram')));
    expect(await cleanedSinceLastAsked()).toEqual([]);
  });

  it('are removed after a campaign’s own first edit, even if another campaign was edited before', async () => {
    await device.campaignWithCharacter('d6');
    await cleanedSinceLastAsked();
    valueOf(await session.run(createCharacter('Ada')));
    expect(await cleanedSinceLastAsked()).toContain('changes no');
  });

  it('are removed from the rolls once the first is confirmed, and again after enough others', async () => {
    await rollAndConfirm(1);
    expect(await cleanedSinceLastAsked()).toEqual(['rolls pending', 'rolls received']);
    await rollAndConfirm(UPDATES_PER_CLEANING - 1);
    expect(await cleanedSinceLastAsked()).toEqual([]);
    await rollAndConfirm(1);
    expect(await cleanedSinceLastAsked()).toEqual(['rolls pending', 'rolls received']);
  });
});
