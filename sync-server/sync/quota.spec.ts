import { addMonsters } from '../../src/domain/campaign/encounter/commands/combatants.js';
import {
  createEncounter,
  nextTurn,
  startFight,
} from '../../src/domain/campaign/encounter/commands/encounter.js';
import { loggedRollOf } from '../../src/domain/campaign/rolls/logged-roll.js';
import { strikeRoll } from '../../src/domain/campaign/rolls/strike-commands.js';
import { removeMember } from '../../src/domain/campaign/roster/member-commands.js';
import { createCharacter } from '../../src/domain/campaign/sheet/character-commands.js';
import { renameCharacter } from '../../src/domain/campaign/sheet/sheet-commands.js';
import { affectCharacters } from '../../src/domain/campaign/sheet/vitals-commands.js';
import { altered } from '../../src/domain/testing/replica.js';
import { SqlCampaign } from '../store/sql-campaign.js';
import { CAMPAIGN, refusedWith, rolling, syncAll, TestTable } from '../testing/test-table.js';

const copies = (change, count, edit = (_index) => ({})) =>
  Array.from({ length: count }, (_, index) =>
    altered(change, { stamp: change.stamp + 1 + index, ...edit(index) }),
  );

describe('what one member can cost', () => {
  let table, gm, ann, bo;
  const size = async () => (await table.store.read(CAMPAIGN, (rows) => rows.summary())).size;
  const push = async (device, changes) =>
    (await device.client.push(device.membership, changes)).answers.map(({ status }) => status);

  beforeEach(async () => {
    table = await TestTable.open(':memory:', { maxCampaignSize: 100_000 });
    ({ gm } = table);
    await gm.sync();
    [ann, bo] = [await table.join('Ann'), await table.join('Bo')];
    await gm.sync();
  });
  afterEach(() => table.close());

  it('leaves room for the GM and the other players, however much a player pushes', async () => {
    for (const roll of copies(ann.run(rolling('flood'))[0], 400)) ann.changes.set(roll.id, roll);
    expect(await ann.sync()).toEqual(refusedWith('campaign-full'));
    expect(await size()).toBeLessThan(55_000);
    gm.run(rolling('gm'));
    bo.run(rolling('bo'));
    await syncAll(gm, bo);
    expect([gm.with('pending'), bo.with('pending'), gm.labels.includes('bo')]).toEqual([[], [], true]);
  });

  it('counts a player’s strikes among what they have made', async () => {
    const [roll] = ann.run(rolling('struck'));
    ann.run(strikeRoll(loggedRollOf(roll), true));
    await ann.sync();
    const usage = await table.store.write(CAMPAIGN, (rows) => rows.usageOf(ann.actor.id));
    // The other two are her member and her device.
    expect(usage.creations).toBe(3);
  });

  it('leaves a tenth for the GM, however many players push', async () => {
    for (let number = 0; number < 8; number++) {
      const player = await table.join(`Player${number}`).catch(() => undefined);
      if (player) await push(player, copies(player.run(rolling('flood'))[0], 200));
    }
    expect(await size()).toBeLessThanOrEqual(90_000);
    expect(await push(gm, gm.run(rolling('gm')))).toEqual(['stored']);
  });

  it('passes a full campaign’s limit only with a removal that shuts someone out', async () => {
    table.service.settings.maxCampaignSize = 1;
    const [removal] = gm.attempt(removeMember(bo.actor.id)).value;
    const before = await size();
    const madeUp = copies(removal, 400, (index) => ({ entity: `nobody${index}` }));
    expect([new Set(await push(gm, madeUp)), await size()]).toEqual([new Set(['later']), before]);
    expect(await push(gm, [removal, ...copies(removal, 2)])).toEqual(['stored', 'later', 'later']);
    await expectAsync(bo.sync()).toBeRejectedWith(refusedWith('removed'));
  });

  describe('in changes read for one push', () => {
    beforeEach(() => (table.service.settings.maxCampaignSize = Infinity));

    /** Grows the history to about 1,000 and then 4,000 changes, and counts what one more push reads. */
    async function readsAfterGrowing(change) {
      const spies = ['changesOf', 'page'].map((name) => spyOn(SqlCampaign.prototype, name).and.callThrough());
      const all = copies(change, 4000);
      const counts = [];
      for (const history of [all.slice(0, 1000), all.slice(1000)]) {
        const [last, beforeLast] = [history.pop(), history.pop()];
        while (history.length > 0) await push(gm, history.splice(0, 500));
        await push(gm, [beforeLast]);
        for (const spy of spies) spy.calls.reset();
        expect(await push(gm, [last])).toEqual(['stored']);
        counts.push(
          (
            await Promise.all(spies.flatMap((spy) => spy.calls.all().map(({ returnValue }) => returnValue)))
          ).flat().length,
        );
      }
      return counts;
    }

    it('is limited in a minute, for a member whose old stamps make the server fold again', async () => {
      const kael = ann.make(createCharacter('Kael'));
      const [edit] = ann.run(renameCharacter(kael, 'K'.repeat(80)));
      await ann.sync();
      for (let batch = 0; batch < 10; batch++)
        await push(ann, copies(altered(edit, { stamp: 10_000 + 500 * batch }), 500));
      const late = copies(edit, 100);
      let stored = 0;
      while (stored < 99 && (await push(ann, [late[stored]]))[0] === 'stored') stored++;
      expect(stored).toBeLessThan(25);
      expect(await push(bo, bo.run(createCharacter('Mirel')))).toEqual(['stored']);
      expect(await push(ann, ann.run(rolling('ann')))).toEqual(['stored']);
      table.now += 60_000;
      expect(await push(ann, [late[stored]])).toEqual(['stored']);
    });

    it('does not grow with the hits on a character', async () => {
      const kael = gm.make(createCharacter('Kael'));
      const [hit] = gm.run(affectCharacters(new Map([[kael, { op: 'damage', amount: 1 }]])));
      await gm.sync();
      const [early, late] = await readsAfterGrowing(hit);
      expect([late, late < 20]).toEqual([early, true]);
    });

    it('does not grow with the turns of a fight', async () => {
      const fight = gm.make(createEncounter('Ambush'));
      for (const command of [addMonsters(fight, { name: 'Orc', count: 2 }), startFight(fight)])
        gm.run(command);
      const [turn] = gm.run(nextTurn(fight));
      await gm.sync();
      const [early, late] = await readsAfterGrowing(turn);
      expect([late, late < 20]).toEqual([early, true]);
    });
  });
});
