import { readmitMember, removeMember } from '../../src/domain/campaign/roster/member-commands.js';
import { isEncryptedRemoval } from '../../src/domain/campaign/rights.js';
import { altered } from '../../src/domain/testing/replica.js';
import { OWNER_KEY, refusedWith, secret, syncAll, TestTable } from '../testing/test-table.js';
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

  it('does not outlast letting the member back in', async () => {
    laptop.run(readmitMember(bo.actor.id));
    await syncAll(laptop, ann);
    await table.startServer();
    await syncAll(gm, ann);
    await expectAsync(bo.sync()).toBeResolved();
  });

  it('cannot be forged or altered by a player', async () => {
    const [removal] = gm.attempt(removeMember(ann.actor.id)).value;
    const real = ann.foldable().find(isEncryptedRemoval);
    const forged = [
      encryptedCopyOf(removal, removalKeyOf(secret('guess'))),
      altered(real, { stamp: real.stamp + 1 }),
    ];
    const answers = await ann.client.push(ann.membership, forged);
    expect(answers.map(({ status }) => status)).toEqual(['refused', 'refused']);
    expect(ann.traffic).not.toContain(removalKeyOf(OWNER_KEY));
  });
});
