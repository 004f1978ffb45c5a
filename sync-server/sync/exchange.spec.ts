import fc from 'fast-check';
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { allowNegativeModifiers } from '../../src/domain/campaign/roster/campaign-commands.js';
import { createCharacter } from '../../src/domain/campaign/sheet/character-commands.js';
import { createSkill, editSkill, renameCharacter } from '../../src/domain/campaign/sheet/sheet-commands.js';
import { affectCharacters } from '../../src/domain/campaign/sheet/vitals-commands.js';
import { vitalsOf } from '../../src/domain/campaign/sheet/vitals-kind.js';
import { undoAction } from '../../src/domain/campaign/undo.js';
import { handOver } from '../../src/domain/campaign/workflows/hand-over.js';
import { canRead } from '../../src/domain/changes/audience.js';
import { altered, skill } from '../../src/domain/testing/replica.js';
import { SEEDED } from '../../src/domain/testing/results.js';
import { hitPointsOf } from '../../src/domain/vitals.js';
import { Exchange, KEY_REFUSAL_REPEATS } from '../../src/sync/exchange.js';
import { CHANGES_PER_PULL } from '../../src/sync/wire.js';
import { refusedWith, rolling, syncAll, TestTable } from '../testing/test-table.js';

const idsOf = (changes) => changes.map(({ id }) => id).sort();

function addCopies(device, change, count, edits = {}) {
  for (let index = 0; index < count; index++) {
    const copy = altered(change, { stamp: change.stamp + index + 1, ...edits });
    device.changes.set(copy.id, copy);
  }
}

function editingPages(edit) {
  return async (request, deliver) => {
    const reply = await deliver();
    if (!request.path.endsWith('pull')) return reply;
    return { ...reply, text: JSON.stringify({ now: 0, pages: JSON.parse(reply.text).pages.map(edit) }) };
  };
}

describe('devices and a server', () => {
  let table, gm, ann, bo;

  async function seat(file) {
    table = await TestTable.open(file);
    ({ gm } = table);
    await gm.sync();
    ann = await table.join('Ann');
    bo = await table.join('Bo');
    await syncAll(gm, ann);
  }

  function expectAgreement(context = '') {
    expect(gm.with('confirmed').length).withContext(context).toBe(gm.changes.size);
    for (const player of [ann, bo]) {
      const readable = gm.with('confirmed').filter(({ audience }) => canRead(player.actor, audience));
      expect(idsOf(player.with('confirmed')))
        .withContext(context)
        .toEqual(idsOf(readable));
      expect(player.changes.size).toBe(readable.length);
    }
  }

  beforeEach(() => seat());
  afterEach(() => table.close());

  it('share public rolls, and keep private ones to their roller and the GM', async () => {
    ann.run(rolling('open'));
    ann.run(rolling('ann-secret', 'private'));
    gm.run(rolling('gm-secret', 'private'));
    await syncAll(ann, gm, bo);
    expect([gm.labels, ann.labels, bo.labels]).toEqual([
      ['ann-secret', 'gm-secret', 'open'],
      ['ann-secret', 'open'],
      ['open'],
    ]);
    expectAgreement();
  });

  it('give a player the very same replies whether or not others have secrets', async () => {
    const replies = async () => {
      bo.traffic = '';
      await bo.sync();
      await bo.client.pull(
        bo.membership,
        ['rolls/gm', `rolls/member:${ann.actor.id}`].map((feed) => ({ feed, low: 0, high: 0 })),
      );
      return bo.traffic;
    };
    const before = await replies();
    for (const device of [ann, gm]) device.run(rolling('secret', 'private'));
    await syncAll(ann, gm);
    expect(await replies()).toBe(before);
  });

  it('store a change once when its reply is lost, and confirm it only by a pull', async () => {
    ann.run(rolling('once'));
    ann.carry = (request, deliver) => deliver().then(() => Promise.reject(new Error('lost')));
    await expectAsync(ann.sync()).toBeRejectedWith(refusedWith('unreachable'));
    expect(ann.with('pending').length).toBe(1);
    ann.carry = (request, deliver) => deliver();
    await syncAll(ann, bo, gm);
    expect(bo.savedCursors.get('rolls/all').high).toBe(1);
    expectAgreement();
  });

  it('count damage and healing that were done apart once each, also when a push is repeated', async () => {
    const mirel = ann.make(createCharacter('Mirel'));
    const change = (op, amount) => affectCharacters(new Map([[mirel, { op, amount }]]));
    ann.run(change('maximum', 30));
    ann.run(change('set', 20));
    await syncAll(ann, gm);
    gm.run(change('damage', 5));
    ann.run(change('heal', 3));
    for (const device of [gm, ann]) {
      const { carry } = device;
      device.carry = (_request, deliver) => deliver().then(() => Promise.reject(new Error('Lost')));
      await expectAsync(device.sync()).toBeRejected();
      device.carry = carry;
    }
    await syncAll(gm, ann);
    expect([gm, ann].map(({ state }) => hitPointsOf(vitalsOf(state, mirel)))).toEqual([18, 18]);
  });

  it('skip nothing when storing a page fails', async () => {
    ann.run(rolling('kept'));
    await ann.sync();
    bo.beforeWrite = jasmine.createSpy().and.throwError('disk full');
    await expectAsync(bo.sync()).toBeRejectedWithError('disk full');
    bo.beforeWrite.and.stub();
    await bo.sync();
    expect(bo.labels).toEqual(['kept']);
  });

  it('let a refusal block nothing but what builds on it', async () => {
    const mirel = bo.make(createCharacter('Mirel'));
    await syncAll(bo, ann);
    const unchecked = { ...ann.actor, role: 'gm' };
    const [{ entity }] = ann.run(createSkill(mirel, skill('Clumsy', '1d20')), unchecked);
    ann.run(editSkill(entity, { name: 'Clumsier' }), unchecked);
    ann.run(rolling('after'));
    expect(await ann.sync()).toBeUndefined();
    await bo.sync();
    expect([...ann.errors.values()].map(({ code }) => code)).toEqual(['forbidden', 'depends-on-refused']);
    expect([ann.state.list('skill'), ann.with('pending'), bo.labels]).toEqual([[], [], ['after']]);
  });

  describe('when a character is handed over behind its player’s back', () => {
    let mirel, handing;

    beforeEach(async () => {
      mirel = ann.make(createCharacter('Mirel'));
      await syncAll(ann, gm);
      handing = gm.run(handOver(mirel, { member: bo.actor.id }));
      await gm.sync();
    });

    it('take her refused edit once the hand-over is undone', async () => {
      ann.run(renameCharacter(mirel, 'Mirel the Bold'));
      await ann.sync();
      expect(ann.with('refused').length).toBe(1);
      gm.run(undoAction(handing));
      await syncAll(gm, ann);
      expect(gm.state.get('character', mirel).name).toBe('Mirel the Bold');
    });

    it('do not keep the undoing of its refused first hit points waiting', async () => {
      const maximum = (amount) => affectCharacters(new Map([[mirel, { op: 'maximum', amount }]]));
      ann.run(undoAction(ann.run(maximum(30))));
      expect([await ann.sync(), ann.with('pending'), ann.with('refused').length]).toEqual([undefined, [], 2]);
      gm.run(maximum(12));
      await syncAll(gm, ann);
      expect(ann.with('refused').map(({ type }) => type)).toEqual(['vitals.changed']);
    });
  });

  it('ask a server that wanted a key only now and then, and heal it once it wants none', async () => {
    table.settings = { serverKey: 'by mistake' };
    await table.startServer();
    await expectAsync(gm.sync()).toBeRejectedWith(refusedWith('server-key-needed'));
    table.settings = {};
    await table.startServer();
    for (let repeat = 0; repeat < KEY_REFUSAL_REPEATS; repeat++)
      await expectAsync(gm.sync()).toBeRejectedWith(refusedWith('server-key-needed'));
    await syncAll(gm, ann, bo);
    expectAgreement();
  });

  it('keep a skill that was saved under a house rule which has ended meanwhile', async () => {
    gm.run(allowNegativeModifiers(true));
    await syncAll(gm, ann);
    gm.run(allowNegativeModifiers(false));
    ann.run(createSkill(ann.make(createCharacter('Mirel')), skill('Clumsy', '1d20-1')));
    await syncAll(gm, ann, bo);
    expectAgreement();
  });

  it('give a player their seat and work back when the server lost a joining that the GM never saw', async () => {
    const cy = await table.join('Cy');
    cy.run(createCharacter('Stranded'));
    await cy.sync();
    await table.startServer();
    await gm.sync();
    await expectAsync(cy.sync()).toBeRejectedWith(refusedWith('unknown-device'));
    await table.join('Cy');
    await syncAll(cy, gm);
    expect([gm.state.list('character')[0].owner, cy.with('refused')]).toEqual([cy.actor.id, []]);
  });

  it('settle changes that are offered before what they depend on', async () => {
    ann.run(createSkill(ann.make(createCharacter('Mirel')), skill('Stealth', '1d20')));
    ann.changes = new Map([...ann.changes].reverse());
    expect(await ann.sync()).toBeUndefined();
    expect(ann.with('pending')).toEqual([]);
  });

  it('keep a change that the server is too old for waiting, and say why', async () => {
    const [roll] = ann.run(rolling('plain'));
    addCopies(ann, roll, 1, { version: roll.version + 1 });
    expect(await ann.sync()).toEqual(refusedWith('newer-change'));
    expect([ann.with('pending').length, ann.with('refused').length]).toEqual([1, 0]);
  });

  it('send a newcomer the sheets and newest rolls first, and push while history comes in', async () => {
    addCopies(gm, gm.run(rolling('old'))[0], 2 * CHANGES_PER_PULL);
    gm.now += 10_000;
    gm.run(rolling('newest'));
    await gm.sync();
    const seen = [];
    bo.carry = (request, deliver) => {
      seen.push([
        request.path.split('/').at(-1),
        bo.labels.includes('newest'),
        bo.labels.length > 2 * CHANGES_PER_PULL,
      ]);
      if (seen.length === 1) bo.run(rolling('mine'));
      return deliver();
    };
    await bo.sync();
    // The second page is asked for while the first is being stored.
    expect(seen.slice(0, 3)).toEqual([
      ['pull', false, false],
      ['pull', false, false],
      ['push', true, false],
    ]);
    await syncAll(gm, ann);
    expectAgreement();
  });

  it('tell how far a long pull has come, and say nothing of a short one', async () => {
    addCopies(gm, gm.run(rolling('old'))[0], 4 * CHANGES_PER_PULL - 1);
    await gm.sync();
    const shares = [];
    const exchange = new Exchange(bo.membership, bo, bo.client, (share) => shares.push(share));
    await bo.sync();
    bo.savedCursors.delete('rolls/all');
    await exchange.run();
    expect(shares).toEqual([0.25, 0.5, 0.75]);

    gm.run(rolling('new'));
    await gm.sync();
    await exchange.run();
    expect(shares.length).toBe(3);
  });

  it('move large changes in requests and replies of a bounded size', async () => {
    const [roll] = ann.run(rolling('large'));
    addCopies(ann, roll, 12, { payload: { ...roll.payload, breakdown: '€'.repeat(80_000) } });
    await ann.sync();
    expect(ann.with('confirmed').filter(({ entity }) => entity === 'log').length).toBe(13);
    const lengths = [];
    bo.carry = (request, deliver) => deliver().then((reply) => (lengths.push(reply.text.length), reply));
    await bo.sync();
    expect([bo.labels.length, Math.max(...lengths) < 600_000]).toEqual([13, true]);
  });

  it('heal a wiped server once the GM is back, with what only a player had too', async () => {
    ann.run(createCharacter('Mirel'));
    addCopies(ann, ann.run(rolling('relayed', 'private'))[0], CHANGES_PER_PULL);
    await syncAll(ann, gm);
    bo.run(rolling('unseen by the GM'));
    await syncAll(bo, ann);
    await table.startServer();

    await expectAsync(ann.sync()).toBeRejectedWith(refusedWith('campaign-not-found'));
    await syncAll(gm, ann);
    expect(ann.with('held').map(({ author }) => author)).toEqual([bo.actor.id]);
    await syncAll(bo, gm, ann);
    expect(gm.labels).toContain('unseen by the GM');
    expectAgreement();
  });

  it('heal a server that was restored from an old backup and has moved on since', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'tableside-'));
    const [live, backup] = [join(folder, 'live'), join(folder, 'backup')];
    await table.close();
    await seat(live);
    await table.close();
    copyFileSync(live, backup);
    await table.startServer(live);
    ann.run(rolling('before'));
    await ann.sync();

    await table.startServer(backup);
    bo.run(rolling('after'));
    await syncAll(bo, ann, gm);
    expect(bo.labels).toEqual(['after', 'before']);
    expectAgreement();
    await table.close();
    rmSync(folder, { recursive: true });
  });

  describe('after a restore has cost a skill whose character has changed hands', () => {
    let stealth, creation;

    beforeEach(async () => {
      const borin = bo.make(createCharacter('Borin'));
      await syncAll(bo, gm);
      gm.run(handOver(borin, { member: ann.actor.id }));
      stealth = bo.make(createSkill(borin, skill('Stealth', 'd20+5')));
      [creation] = bo.with('pending');
      await bo.sync();
      await gm.client.push(gm.membership, gm.with('pending'));
      await ann.sync();
      await table.startServer();
      await table.store.write(gm.campaign, (campaign) =>
        campaign.create(1).then(() => campaign.append(gm.foldable())),
      );
      ann.run(editSkill(stealth, { name: 'Sneak' }));
      await syncAll(bo, ann);
    });

    it('list the new owner’s edit as refused, and do not keep it waiting', async () => {
      expect([...ann.errors.values()].map(({ code }) => code)).toEqual(['depends-on-lost']);
      expect(await ann.sync()).toBeUndefined();
    });

    it('offer that edit again once a GM gives the skill back', async () => {
      gm.changes.set(creation.id, creation);
      await syncAll(gm, ann, bo);
      expect([gm, ann, bo].map(({ state }) => state.get('skill', stealth).name)).toEqual(
        Array(3).fill('Sneak'),
      );
    });
  });

  it('offer again what a restored server refused before it heard of a hand-over', async () => {
    const pregen = gm.make(createCharacter('Pregen'));
    await syncAll(gm, bo);
    const backup = gm.foldable();
    gm.run(handOver(pregen, { member: bo.actor.id }));
    await syncAll(gm, bo);
    bo.run(renameCharacter(pregen, 'Borin'));
    await syncAll(bo, ann);
    await table.startServer();
    await table.store.write(gm.campaign, (campaign) =>
      campaign.create(1).then(() => campaign.append(backup)),
    );
    await bo.sync();
    expect(bo.with('refused').length).toBe(1);
    await syncAll(gm, bo, ann);
    expect([gm, bo, ann].map(({ state }) => state.get('character', pregen).name)).toEqual(
      Array(3).fill('Borin'),
    );
  });

  it('get a backlog through a line that carries only small messages in time', async () => {
    addCopies(ann, ann.run(rolling('backlog'))[0], 400);
    for (const device of [ann, bo]) {
      device.carry = async (request, deliver) => {
        const reply = JSON.stringify(request).length < 60_000 && (await deliver());
        return reply && reply.text.length < 60_000 ? reply : Promise.reject(new Error('Too slow'));
      };
      for (let tries = 0; tries < 30; tries++) await device.sync().catch(() => undefined);
    }
    expect(bo.labels.length).toBe(401);
  });

  /** A second tab on Bo's store, which begins a repair and is then held up at the named step. */
  async function secondTabHeldAt(step) {
    let release, reached;
    const [gate, isHeld] = [new Promise((go) => (release = go)), new Promise((go) => (reached = go))];
    const slow = (...args) => (reached(), gate.then(() => bo[step](...args)));
    const store = Object.assign(Object.create(bo), { [step]: slow });
    const running = new Exchange(bo.membership, store, bo.client).run();
    await isHeld;
    return () => (release(), running);
  }

  it('notice when a second tab’s late mark undoes the first one’s repair', async () => {
    const backup = gm.foldable();
    ann.run(rolling('kept'));
    await syncAll(ann, gm, bo);
    await table.startServer();
    await table.store.write(gm.campaign, (campaign) =>
      campaign.create(1).then(() => campaign.append(backup)),
    );
    const finish = await secondTabHeldAt('unconfirm');
    await syncAll(bo, ann, bo);
    await finish();
    await syncAll(gm, bo);
    expectAgreement();
  });

  it('confirm a change that is unconfirmed behind the cursor', async () => {
    const [roll] = ann.run(rolling('behind'));
    await ann.sync();
    await ann.unconfirm([roll.id]);
    await ann.sync();
    expect(ann.with('pending')).toEqual([]);
  });

  it('offer again what was confirmed just before a crash, if the server then loses it', async () => {
    ann.run(rolling('in between'));
    let stored = false;
    ann.beforeWrite = (name) => {
      if (stored) throw new Error('crash');
      stored = name === 'confirm';
    };
    await expectAsync(ann.sync()).toBeRejectedWithError('crash');
    expect(ann.with('pending')).toEqual([]);
    ann.beforeWrite = () => undefined;
    ann.restart();
    await table.startServer();
    await syncAll(gm, ann, bo);
    expect(bo.labels).toEqual(['in between']);
  });

  it('agree when two tabs exchange over one store at once', async () => {
    const otherTab = new Exchange(ann.membership, ann, ann.client);
    for (const wiped of [false, true]) {
      ann.run(rolling('mine'));
      addCopies(gm, gm.run(rolling('many'))[0], CHANGES_PER_PULL);
      if (wiped) await table.startServer();
      await gm.sync();
      await Promise.all([ann.sync(), otherTab.run()]);
      await syncAll(gm, bo);
      expectAgreement();
    }
  });

  it('store nothing from a damaged page', async () => {
    ann.run(rolling('true'));
    await ann.sync();
    bo.carry = editingPages((page) => ({
      ...page,
      changes: page.changes.map((change) => ({ ...change, stamp: 1 })),
    }));
    await expectAsync(bo.sync()).toBeRejectedWith(refusedWith('damaged-reply'));
    expect(bo.labels).toEqual([]);
  });

  it('pause, and keep everything, when the server’s digest can never be met', async () => {
    const before = idsOf(bo.with('confirmed'));
    bo.carry = jasmine
      .createSpy()
      .and.callFake(editingPages((page) => ({ ...page, digest: 'f'.repeat(40) })));
    await expectAsync(bo.sync()).toBeRejectedWith(refusedWith('unsettled'));
    expect([bo.carry.calls.count(), idsOf(bo.with('confirmed'))]).toEqual([2, before]);
  });

  it('agree in the end, through lost messages, failed writes, restarts and wipes', async () => {
    const deeds = [
      'public',
      'private',
      'character',
      'sync',
      'sync',
      'lose-request',
      'lose-reply',
      'fail-write',
      'wipe',
    ];
    const steps = fc.array(fc.tuple(fc.nat(2), fc.constantFrom(...deeds), fc.nat(5)), {
      minLength: 10,
      maxLength: 30,
    });
    await fc.assert(
      fc.asyncProperty(steps, async (script) => {
        await table.close();
        await seat();
        const made = [];
        for (const [who, deed, grace] of script) {
          const device = [gm, ann, bo][who];
          if (deed === 'wipe') await table.startServer();
          else if (deed === 'character') made.push(...device.run(createCharacter('Someone')));
          else if (deed === 'public' || deed === 'private') made.push(...device.run(rolling('roll', deed)));
          else await syncWithFault(device, deed, grace);
        }
        await syncAll(gm, ann, bo);
        expect(idsOf(gm.with('confirmed'))).toEqual(jasmine.arrayContaining(idsOf(made)));
        expectAgreement(JSON.stringify(script));
      }),
      { ...SEEDED, numRuns: 60 },
    );
  });
});

async function syncWithFault(device, fault, grace) {
  let left = grace;
  const strike = (kind) => {
    if (kind === fault && left-- === 0) throw new Error(fault);
  };
  device.beforeWrite = () => strike('fail-write');
  device.carry = async (request, deliver) => {
    strike('lose-request');
    const reply = await deliver();
    strike('lose-reply');
    return reply;
  };
  await device.sync().catch(() => device.restart());
  left = -1;
}
