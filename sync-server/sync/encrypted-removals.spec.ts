import { isEncryptedRemoval } from '../../src/domain/campaign/roster/access-kind.js';
import { readmitMember, removeMember } from '../../src/domain/campaign/roster/member-commands.js';
import { altered } from '../../src/domain/testing/replica.js';
import { CAMPAIGN, OWNER_KEY, refusedWith, syncAll, TestTable } from '../testing/test-table.js';
import { encryptedCopyOf, removalKeyOf } from './encrypted-removals.js';

describe('a removal that the healing GM has missed', () => {
  let table, gm, laptop, ann, bo;

  beforeEach(async () => {
    table = await TestTable.open();
    ({ gm } = table);
    await gm.sync();
    [ann, bo, laptop] = [
      await table.join('Ann'),
      await table.join('Bo'),
      await table.link(gm, gm.actor, 'laptop'),
    ];
    await syncAll(gm, laptop);
    laptop.run(removeMember(bo.actor.id));
    await syncAll(laptop, ann);
  });
  afterEach(() => table.close());

  it('holds as soon as a player who knows of it has synced', async () => {
    await table.startServer();
    await syncAll(gm, ann);
    await expectAsync(bo.sync()).toBeRejectedWith(refusedWith('removed'));
    expect(gm.state.get('member', bo.actor.id).removed).toBeTrue();
  });

  it('holds too if an earlier version stored it', async () => {
    const stored = laptop.foldable().filter((change) => !isEncryptedRemoval(change));
    await table.startServer();
    await table.store.write(CAMPAIGN, async (rows) => {
      await rows.create(0);
      await rows.append(stored);
      await rows.db.updateTable('campaigns').set({ removals_encrypted: 0 }).execute();
    });
    for (let pushes = 0; pushes < 2; pushes++) await ann.client.push(ann.membership, []);
    const pulled = (await ann.client.pull(ann.membership, [])).flatMap(({ changes }) => changes);
    expect(pulled.filter(isEncryptedRemoval)).toEqual(
      jasmine.arrayContaining(ann.foldable().filter(isEncryptedRemoval)),
    );
  });

  it('does not outlast letting the member back in', async () => {
    laptop.run(readmitMember(bo.actor.id));
    await syncAll(laptop, ann);
    await table.startServer();
    await syncAll(gm, ann);
    await expectAsync(bo.sync()).toBeResolved();
  });

  it('cannot be forged or altered by a player, even with the owner key', async () => {
    const [removal] = gm.attempt(removeMember(ann.actor.id)).value;
    const real = ann.foldable().find(isEncryptedRemoval);
    const forged = [
      encryptedCopyOf(removal, removalKeyOf(OWNER_KEY, CAMPAIGN)),
      altered(real, { stamp: real.stamp + 1 }),
    ];
    const { answers } = await ann.client.push(ann.membership, forged);
    expect(answers.map(({ status }) => status)).toEqual(['refused', 'refused']);
  });
});
