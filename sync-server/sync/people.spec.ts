import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deviceIdOf } from '../../src/domain/campaign/roster/ids.js';
import {
  inviteGm,
  invitePlayers,
  makeRecoveryCode,
  withdrawInvites,
} from '../../src/domain/campaign/roster/invite-commands.js';
import {
  makeGm,
  readmitMember,
  removeDevice,
  removeMember,
  renameMember,
  seatDevice,
} from '../../src/domain/campaign/roster/member-commands.js';
import { createCharacter } from '../../src/domain/campaign/sheet/character-commands.js';
import { altered } from '../../src/domain/testing/replica.js';
import { RECOVERY_SECRET_PREFIX, findInviteLink, writeInviteCode } from '../../src/sync/invite-code.js';
import { recover } from '../cli/recover.js';
import {
  CAMPAIGN,
  codeOf,
  INVITE,
  OWNER_KEY,
  refusedWith,
  rolling,
  secret,
  syncAll,
  TestTable,
} from '../testing/test-table.js';
import { MAX_JOINS } from './invites.js';

const DAY = 24 * 3600 * 1000;

describe('people and devices', () => {
  let folder, file, table, gm, ann, bo;
  const refusal = (promise, code) => expectAsync(promise).toBeRejectedWith(refusedWith(code));
  const deviceOf = (name) => deviceIdOf(secret(name));
  async function decide(command) {
    gm.run(command);
    await gm.sync();
  }

  beforeEach(async () => {
    folder = mkdtempSync(join(tmpdir(), 'tableside-'));
    file = join(folder, 'tableside.sqlite');
    table = await TestTable.open(file);
    ({ gm } = table);
    await gm.sync();
    [ann, bo] = [await table.join('Ann'), await table.join('Bo')];
    ann.run(rolling('ann-secret', 'private'));
    gm.run(rolling('gm-secret', 'private'));
    await syncAll(ann, gm, bo);
  });
  afterEach(async () => {
    await table.close();
    rmSync(folder, { recursive: true });
  });

  describe('a link to a seat', () => {
    it('gives one more device that member’s secrets, once', async () => {
      const code = await ann.codeForSeat(ann.actor.id);
      const laptop = await table.join('laptop', code);
      expect([laptop.actor.id, laptop.labels]).toEqual([ann.actor.id, ['ann-secret']]);
      await table.join('laptop', code);
      await refusal(table.join('thief', code), 'invite-closed');
    });

    it('can be made by a GM for anyone, and by a player for nobody else', async () => {
      await refusal(table.link(bo, ann.actor, 'spy'), 'forbidden');
      await refusal(table.link(gm, { id: 'nobody' }, 'spy'), 'seat-not-found');
      const code = await gm.codeForSeat(ann.actor.id);
      expect((await table.client().lookAtInvite(code)).seat).toEqual({
        id: ann.actor.id,
        name: 'Ann',
      });
      table.now += DAY;
      await refusal(table.join('late', code), 'invite-expired');
    });

    it('cannot be made out of a players’ invite, even one that the server lacks', async () => {
      gm.run(invitePlayers(secret('second')));
      await table.app.inject({
        method: 'POST',
        url: `/sync/v1/campaigns/${CAMPAIGN}/links`,
        headers: { authorization: `Bearer ${secret('Bo')}` },
        payload: { secret: secret('second'), member: bo.actor.id },
      });
      await gm.sync();
      expect(gm.state.list('invite').filter(({ member }) => member === bo.actor.id).length).toBe(1);
      expect((await table.client().lookAtInvite(codeOf('second'))).seat).toBeUndefined();
    });

    it('is refused to a token that has another seat', async () => {
      const request = { code: await gm.codeForSeat(ann.actor.id), name: 'Ann', member: ann.actor.id };
      await refusal(table.client().join(request, secret('Bo')), 'another-seat');
    });

    it('ends with the device that made it, even if no GM has seen it', async () => {
      const code = await ann.codeForSeat(ann.actor.id);
      await decide(removeDevice(deviceOf('Ann')));
      await refusal(table.join('thief', code), 'invite-closed');
    });
  });

  it('send a member nothing that was written after a removal which overtakes their pull', async () => {
    gm.run(rolling('before'));
    await gm.sync();
    const { readWithoutSnapshot } = table.store;
    spyOn(table.store, 'readWithoutSnapshot').and.callFake((id, work) =>
      readWithoutSnapshot(id, async (campaign) => {
        await campaign.feeds();
        table.store.readWithoutSnapshot.and.callThrough();
        gm.run(rolling('after'));
        await decide(removeMember(ann.actor.id));
        return work(campaign);
      }),
    );
    const pages = await ann.client.pull(ann.membership, await ann.cursors());
    expect(pages.flatMap(({ changes }) => changes).map(({ payload }) => payload.definition.label)).toEqual([
      'before',
    ]);
    await refusal(ann.sync(), 'removed');
  });

  it('a withdrawn invite lets nobody in, and a new one does', async () => {
    await decide(withdrawInvites(() => true));
    await refusal(table.join('Cy'), 'invite-closed');
    await decide(invitePlayers(secret('second')));
    await expectAsync(table.join('Cy', codeOf('second'))).toBeResolved();
  });

  it('a campaign takes only so many members, and they can always get their seats back', async () => {
    await table.store.write(CAMPAIGN, async (campaign) => {
      for (let joins = 2; joins < MAX_JOINS; joins++) await campaign.countJoin();
    });
    await refusal(table.join('Cy'), 'campaign-full');
    await expectAsync(table.link(gm, bo.actor, 'phone')).toBeResolved();
  });

  it('a player can change nothing of their seat but its name', async () => {
    const [rename] = ann.attempt(renameMember(ann.actor.id, 'Anna')).value;
    const forged = [{ role: 'gm' }, { name: 'Anna', role: 'gm' }, { removed: false }].map((payload) =>
      altered(rename, { payload }),
    );
    const others = [removeMember(bo.actor.id), removeDevice(deviceOf('Bo')), withdrawInvites(() => true)].map(
      (command) => altered(gm.attempt(command).value[0], { author: ann.actor.id }),
    );
    const { answers } = await ann.client.push(ann.membership, [...forged, ...others, rename]);
    expect(answers.map(({ status }) => status)).toEqual([...Array(6).fill('refused'), 'stored']);
  });

  describe('a co-GM', () => {
    async function promote() {
      await decide(makeGm(ann.actor.id));
      await ann.sync();
      ann.actor.role = 'gm';
    }

    it('gains every secret, and can make their own', async () => {
      await promote();
      ann.run(createCharacter('Spy', { npc: true }));
      await syncAll(ann, gm, bo);
      expect([ann.labels, gm.state.list('character').length, bo.state.list('character')]).toEqual([
        ['ann-secret', 'gm-secret'],
        1,
        [],
      ]);
    });

    it('takes along, when removed, a device that they gave the GM’s seat unseen', async () => {
      await promote();
      await gm.sync();
      gm.run(removeMember(ann.actor.id));
      const unseen = await table.link(ann, gm.actor, 'unseen');
      await gm.sync();
      await refusal(unseen.sync(), 'removed');
    });

    it('ends with the lost device that invited them', async () => {
      const laptop = await table.link(gm, gm.actor, 'laptop');
      await gm.sync();
      gm.run(removeDevice(deviceOf('laptop')));
      laptop.run(inviteGm(secret('gm-invite'), deviceOf('laptop')));
      await laptop.sync();
      const finder = await table.join('Finder', codeOf('gm-invite'), 'gm');
      await gm.sync();
      await refusal(finder.sync(), 'removed');
    });

    it('waits, and has nothing refused, while a restored server takes them for a player', async () => {
      await table.close();
      copyFileSync(file, join(folder, 'backup'));
      await table.startServer(file);
      await promote();
      await table.startServer(join(folder, 'backup'));
      ann.run(createCharacter('Spy', { npc: true }));
      await refusal(ann.sync(), 'role-unknown');
      await syncAll(gm, ann);
      expect([ann.with('refused'), gm.state.list('character').length]).toEqual([[], 1]);
    });
  });

  describe('someone who is removed', () => {
    beforeEach(() => decide(removeMember(ann.actor.id)));

    it('can neither write, read, link nor use the invite again, and keeps their copy', async () => {
      ann.run(rolling('late'));
      await refusal(ann.sync(), 'removed');
      await refusal(ann.client.pull(ann.membership, []), 'removed');
      await refusal(table.link(ann, ann.actor, 'other'), 'removed');
      await refusal(table.join('Ann'), 'removed');
      await refusal(table.join('Ann-again'), 'invite-closed');
      expect(ann.labels).toEqual(['ann-secret', 'late']);
    });

    it('has their waiting work synced when they are let back in', async () => {
      ann.run(rolling('late'));
      await decide(readmitMember(ann.actor.id));
      await syncAll(ann, bo);
      expect(bo.labels).toEqual(['late']);
    });

    it('is let in at no moment while a wiped server is healed', async () => {
      const [edit] = gm.attempt(renameMember('gm', 'Busy')).value;
      const earlier = [...gm.changes];
      const filler = Array.from({ length: 600 }, (_, index) => altered(edit, { stamp: edit.stamp + index }));
      gm.changes = new Map([
        ...earlier.slice(0, -2),
        ...filler.map((each) => [each.id, each]),
        ...earlier.slice(-2),
      ]);
      await gm.sync();
      await table.startServer();
      const outcomes = new Set();
      gm.carry = async (_request, deliver) => {
        const reply = await deliver();
        outcomes.add(await ann.client.pull(ann.membership, []).catch(({ code }) => code));
        return reply;
      };
      await gm.sync();
      expect([...outcomes]).toEqual(['campaign-not-found', 'unknown-device', 'removed']);
    });
  });

  it('a lost device is shut out with all that it linked, seen or not, but for one that the GM keeps', async () => {
    const [laptop, finders] = [
      await table.link(ann, ann.actor, 'laptop'),
      await table.link(ann, ann.actor, 'finders'),
    ];
    await gm.sync();
    const unseen = await table.link(finders, ann.actor, 'unseen');
    await decide(removeDevice(deviceOf('Ann'), [deviceOf('laptop')]));
    for (const device of [ann, finders, unseen]) await refusal(device.sync(), 'removed');
    await expectAsync(laptop.sync()).toBeResolved();
    expect(gm.attempt(removeMember('gm')).error.code).toBe('cannot-remove');
  });

  it('a player cannot spoil healing with a change of their own under the campaign’s or the GM’s id', async () => {
    const linker = { id: ann.actor.device, member: ann.actor.id };
    const [own] = ann.attempt(seatDevice('spare', 'Spare', linker)).value;
    const [early] = ann.attempt(createCharacter('Early')).value;
    const forged = [own, early].flatMap((change) =>
      [CAMPAIGN, 'gm'].map((entity) => altered(change, { entity, stamp: 0 })),
    );
    const { answers } = await ann.client.push(ann.membership, forged);
    expect(answers.map(({ status }) => status)).toEqual(Array(4).fill('refused'));
    for (const change of forged) gm.changes.set(change.id, change);
    await table.startServer();
    await syncAll(gm, bo);
    expect(bo.state.get('campaign', CAMPAIGN).name).toBe('Campaign');
  });

  it('a device whose joining the server lost joins again by itself, and only as itself', async () => {
    const cy = await table.join('Cy');
    cy.membership.joining = { code: INVITE, name: 'Cy' };
    cy.run(renameMember(cy.actor.id, 'Cyril'));
    await table.startServer();
    await refusal(cy.sync(), 'campaign-not-found');
    await syncAll(gm, cy);
    expect(gm.state.get('member', cy.actor.id).name).toBe('Cyril');
    await refusal(
      table.client().join({ code: INVITE, name: 'Cy', member: cy.actor.id }, secret('other')),
      'another-seat',
    );
  });

  it('a recovery code gives a new device the GM’s seat, from which it heals a wiped server', async () => {
    await decide(makeRecoveryCode(secret('old'), deviceOf('gm')));
    await decide(makeRecoveryCode(secret(`${RECOVERY_SECRET_PREFIX}code`), deviceOf('gm')));
    table.now += 3650 * DAY;
    await refusal(table.join('tablet', codeOf('old')), 'invite-closed');
    const tablet = await table.join('tablet', codeOf(`${RECOVERY_SECRET_PREFIX}code`), 'gm');
    tablet.membership.ownerKey = OWNER_KEY;
    tablet.run(removeDevice(deviceOf('gm')));
    await tablet.sync();
    await table.startServer();
    await syncAll(tablet, ann);
    expect([tablet.labels, tablet.with('pending')]).toEqual([['ann-secret', 'gm-secret'], []]);
    await refusal(gm.sync(), 'removed');
  });

  it('the server’s host can list campaigns and give a GM their seat, while it runs', async () => {
    expect(await recover(undefined, { data: folder })).toBe(`${CAMPAIGN}  Campaign`);
    const [, line, ...more] = (
      await recover(CAMPAIGN, { data: folder, url: 'https://table.example/play' })
    ).split('\n');
    expect([line, more]).toEqual([jasmine.stringMatching(/^GM: https:\/\/table.example\/play\/join#/), []]);
    const tablet = await table.join('tablet', writeInviteCode(findInviteLink(line)), 'gm');
    expect(tablet.labels).toEqual(['ann-secret', 'gm-secret']);
    await expectAsync(recover('nothing', { data: folder })).toBeRejectedWithError(/has no campaign nothing/);
    await expectAsync(recover(undefined, { data: join(folder, 'typo') })).toBeRejectedWithError(
      /^There is no /,
    );
  });

  it('only a GM deletes the campaign, after which nothing brings it back and every copy stays', async () => {
    await refusal(ann.client.delete(ann.membership), 'forbidden');
    await gm.client.delete(gm.membership);
    const creating = () =>
      gm.client.create(gm.membership, { ownerKey: OWNER_KEY, changes: gm.foldable().slice(0, 3) });
    for (const attempt of [() => gm.sync(), () => ann.sync(), () => table.join('Cy'), creating])
      await refusal(attempt(), 'campaign-deleted');
    expect([gm.labels.length, await recover(undefined, { data: folder })]).toEqual([
      2,
      'This server has no campaigns.',
    ]);
  });
});
