import { TestBed } from '@angular/core/testing';
import { addMonsters, addParty } from '../../../domain/campaign/encounter/commands/combatants.js';
import { createEncounter, startFight } from '../../../domain/campaign/encounter/commands/encounter.js';
import { affect } from '../../../domain/campaign/encounter/commands/vitals.js';
import { foldEntity } from '../../../domain/campaign/fold.js';
import { createCharacter } from '../../../domain/campaign/sheet/character-commands.js';
import type { Character } from '../../../domain/campaign/sheet/character-kind.js';
import { deleteFromSheet, renameCharacter } from '../../../domain/campaign/sheet/sheet-commands.js';
import { parseDice } from '../../../domain/rulesets/define.js';
import { fillDisk, useDevice, valueOf } from '../../testing/device.js';
import { Campaigns } from '../campaigns/campaigns.js';
import { ChangeStore } from '../storage/change-store.js';
import { DeviceStorage } from '../storage/device-storage.js';
import { viewRowId } from '../storage/view-store.js';
import type { CampaignSession } from './campaign-session.js';

describe('a campaign on this device', () => {
  const device = useDevice();
  let session: CampaignSession, character: Character;

  const names = () =>
    session
      .state()
      .list('character')
      .map(({ name }) => name);
  const labels = () => session.rolls.recent().map(({ record }) => record.definition.label);
  async function roll(label, visibility: 'public' | 'private' = 'public') {
    return session.roller.roll({ definition: valueOf(parseDice(`d6 # ${label}`)), visibility });
  }

  async function restart() {
    await device.restart();
    session = await device.open(session.id);
  }

  async function storeOf(mayPush = true) {
    return new ChangeStore({
      now: Date.now,
      db: await device.database(),
      campaign: session.id,
      newestRollTime: () => 0,
      mayPush: () => mayPush,
      refreshViews: () => session.load(),
    });
  }

  beforeEach(async () => ({ session, character } = await device.campaignWithCharacter('dnd5e')));

  it('is there after a restart', async () => {
    await roll('first');
    await restart();
    expect([names(), labels(), session.isGm()]).toEqual([['Mirel'], ['first'], true]);
    expect(
      (await TestBed.inject(Campaigns).list()).map(({ campaign, host }) => [campaign?.name, host]),
    ).toEqual([['Campaign', undefined]]);
  });

  it('tells the players a monster’s health, and folds a fight bit by bit as it would at once', async () => {
    const id = valueOf(await session.run(createEncounter('Cellar'))).changes[0].entity;
    await session.run(addMonsters(id, { name: 'Rat', hitPoints: 4 }));
    const fight = () => session.state().get('encounter', id);
    const rat = fight()?.order.combatants[0].id as string;
    const bite = () => session.run(affect(id, new Map([[rat, { op: 'damage', amount: 2 }]])));
    await bite();
    await valueOf(await bite()).undo();
    await session.run(startFight(id));
    await restart();
    const changes = (await session.changesIn(id)).map(({ change }) => change);
    expect([fight()?.health[rat], fight()]).toEqual(['Bloodied', foldEntity('encounter', id, changes).value]);
  });

  describe('on waking', () => {
    const fault = () => TestBed.inject(DeviceStorage).fault();

    it('opens a connection again that the browser has closed', async () => {
      const get = spyOn(IDBObjectStore.prototype, 'get').and.callThrough();
      await roll('before');
      await TestBed.inject(Campaigns).wake();
      const connections = new Set(
        get.calls.all().map(({ object }) => (object as IDBObjectStore).transaction.db),
      );
      expect(connections.size).toBeGreaterThanOrEqual(3);
      for (const connection of connections) connection.close();
      await TestBed.inject(Campaigns).wake();
      valueOf(await roll('after'));
      expect([fault(), labels()]).toEqual([undefined, ['after', 'before']]);
    });

    it('says so at the next roll if the database does not answer, and rolls once it does', async () => {
      const get = spyOn(IDBObjectStore.prototype, 'get').and.throwError(
        new DOMException('Connection lost', 'UnknownError'),
      );
      await TestBed.inject(Campaigns).wake();
      expect(await roll('lost')).toEqual({
        ok: false,
        error: jasmine.objectContaining({ message: jasmine.stringContaining('or reload') }),
      });
      get.and.callThrough();
      valueOf(await roll('kept'));
      expect(labels()).toEqual(['kept']);
    });
  });

  it('shows no roll that could not be stored, and says why', async () => {
    const mend = fillDisk('rolls');
    expect(await roll('lost')).toEqual({
      ok: false,
      error: { code: 'storage-full', message: jasmine.stringMatching(/^Not saved.*out of space/) },
    });
    mend();
    await roll('kept');
    expect(labels()).toEqual(['kept']);
  });

  it('says so when a roll is stored and its initiative is not', async () => {
    const id = valueOf(await session.run(createEncounter('Cellar'))).changes[0].entity;
    await session.run(addParty(id));
    fillDisk('changes');
    const definition = valueOf(parseDice('d20 # Initiative'));
    expect(
      await session.roller.roll({ definition, character, visibility: 'public', purpose: 'initiative' }),
    ).toEqual({
      ok: false,
      error: {
        code: 'storage-full',
        message: jasmine.stringMatching(/^The roll is in the log, but.*out of space/),
      },
    });
    expect(labels()).toEqual(['Initiative']);
  });

  it('shows a change whose view could not be written, and writes that view at the next start', async () => {
    const mend = fillDisk('views');
    expect((await session.run(renameCharacter(character.id, 'Renamed'))).ok).toBeTrue();
    expect(names()).toEqual(['Renamed']);
    const storedViews = async () =>
      JSON.stringify(await (await device.database()).views.find({ where: { campaign: session.id } }));
    expect(await storedViews()).not.toContain('Renamed');
    mend();
    await restart();
    expect([names(), await storedViews()]).toEqual([['Renamed'], jasmine.stringContaining('Renamed')]);
  });

  it('folds everything again after an update that folds differently', async () => {
    const db = await device.database();
    const [row] = await db.views.get([viewRowId(session.id, 'character', character.id)]);
    await db.views.put({ ...row, view: { ...row.view, value: undefined } });
    await db.device.put({ id: `fold/${session.id}`, value: 0 });
    await restart();
    expect(names()).toEqual(['Mirel']);
  });

  it('lists no campaign whose creation failed', async () => {
    fillDisk('changes');
    expect(
      (await TestBed.inject(Campaigns).create({ name: 'Other', ruleset: 'd6', gmName: 'GM' })).ok,
    ).toBeFalse();
    expect((await TestBed.inject(Campaigns).list()).length).toBe(1);
  });

  it('undoes an action', async () => {
    const done = valueOf(await session.run(deleteFromSheet('character', character.id)));
    expect(names()).toEqual([]);
    await done.undo();
    expect(names()).toEqual(['Mirel']);
  });

  it('keeps rolls in the order made when the clock is set back, or taps come at once', async () => {
    await roll('first');
    spyOn(Date, 'now').and.returnValue(1000);
    await Promise.all([roll('second'), roll('third', 'private')]);
    expect(labels()).toEqual(['third', 'second', 'first']);
  });

  it('repeats a roll no more publicly than it was, or than the switch says', async () => {
    await roll('open');
    await roll('secret', 'private');
    const [secret, open] = session.rolls.recent();
    await session.repeat(secret);
    await session.repeat(open);
    session.roller.toggleVisibility(character);
    await restart();
    await session.repeat(open);
    expect(
      session.rolls
        .recent()
        .slice(0, 3)
        .map(({ visibility }) => visibility),
    ).toEqual(['private', 'public', 'private']);
  });

  it('keeps a one-off bonus for the roll that is stored, and for no other', async () => {
    session.roller.adjustments.set({ bonus: 100, advantage: true });
    const mend = fillDisk('rolls');
    await roll('lost');
    mend();
    expect((await Promise.all([roll('first'), roll('second')])).map(valueOf)).toEqual([
      { advantage: true },
      {},
    ]);
    expect(session.rolls.recent().map(({ record }) => record.total > 100)).toEqual([false, true]);
  });

  describe('as the sync loop’s store', () => {
    const error = { code: 'forbidden', message: 'No.' };

    it('offers changes and rolls in the order they were made', async () => {
      await roll('roll');
      await session.run(createCharacter('Twin'));
      const store = await storeOf();
      const types = [
        'campaign.created',
        'member.created',
        'device.created',
        'character.created',
        'roll.made',
        'character.created',
      ];
      expect((await store.unconfirmed()).map(({ type }) => type)).toEqual(types);
      expect((await store.changesOf(session.id)).map(({ type }) => type)).toEqual(types.slice(0, 1));
    });

    it('takes a refused change out of the view, and back in when a pull returns it', async () => {
      const { changes } = valueOf(await session.run(renameCharacter(character.id, 'Refused')));
      const store = await storeOf();
      await store.refuse([{ id: changes[0].id, error }]);
      expect([names(), await store.refused()]).toEqual([['Mirel'], [...changes]]);
      await store.confirm(changes);
      await store.refuse([{ id: changes[0].id, error }]);
      expect([names(), await store.confirmedIds('main/all')]).toEqual([['Refused'], [changes[0].id]]);
    });

    it('marks a refused roll in the log, until it is tried again', async () => {
      await roll('roll');
      const [{ id }] = session.rolls.recent();
      const store = await storeOf();
      await store.refuse([{ id, error }]);
      expect(session.rolls.recent()[0].refused).toBeTrue();
      await store.reoffer();
      expect(session.rolls.recent()[0].refused).toBeFalse();
    });

    it('keeps a lost change that it may not push, and offers it only once it may', async () => {
      const store = await storeOf(false);
      await store.confirm(await store.unconfirmed());
      await store.unconfirm(await store.confirmedIds('main/all'));
      expect([names(), await store.unconfirmed(), await store.confirmedIds('main/all')]).toEqual([
        ['Mirel'],
        [],
        [],
      ]);
      expect([await store.offerHeld(), await (await storeOf(true)).offerHeld()]).toEqual([false, true]);
      expect((await store.unconfirmed()).map(({ type }) => type)).toContain('character.created');
    });

    it('swaps a cursor only for the one that is saved', async () => {
      const store = await storeOf();
      const [first, second] = [1, 2].map((high) => ({
        feed: 'main/all' as const,
        low: 0,
        high,
        digest: 'digest',
      }));
      expect(
        await Promise.all([store.swapCursor(undefined, first), store.swapCursor(undefined, second)]),
      ).toEqual([true, false]);
      expect([await store.swapCursor(first, second), await store.cursors()]).toEqual([true, [second]]);
    });
  });
});
