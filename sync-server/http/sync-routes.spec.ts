import { once } from 'node:events';
import { WebSocket } from 'ws';
import { renameCampaign } from '../../src/domain/campaign/roster/campaign-commands.js';
import { campaignIdOf, deviceIdOf } from '../../src/domain/campaign/roster/ids.js';
import { removeDevice } from '../../src/domain/campaign/roster/member-commands.js';
import { CLOCK_CEILING } from '../../src/domain/changes/stamp.js';
import { altered } from '../../src/domain/testing/replica.js';
import { MAX_BODY_BYTES } from '../../src/sync/wire.js';
import { SOCKETS_PER_DEVICE } from '../sync/hints.js';
import {
  CAMPAIGN,
  INVITE,
  OWNER_KEY,
  refusedWith,
  rolling,
  secret,
  syncAll,
  TestTable,
} from '../testing/test-table.js';
import { HEARTBEAT } from './hint-socket.js';

describe('the sync routes', () => {
  let table, gm;
  const post = (path, payload, headers = { authorization: `Bearer ${secret('gm')}` }) =>
    table.app.inject({
      method: 'POST',
      url: `/sync/v1/campaigns/${CAMPAIGN}/${path}`,
      payload,
      headers: { 'content-type': 'application/json', ...headers },
    });
  const refusalOf = (reply) => [reply.statusCode, reply.json().error.code];

  beforeEach(async () => {
    table = await TestTable.open();
    ({ gm } = table);
  });
  afterEach(() => table.close());

  it('create a campaign only for its owner key, and only whole', async () => {
    const changes = gm.foldable().slice(0, 3);
    await expectAsync(
      gm.client.create(gm.membership, { ownerKey: secret('guess'), changes }),
    ).toBeRejectedWith(refusedWith('forbidden'));
    await expectAsync(
      gm.client.create(gm.membership, { ownerKey: OWNER_KEY, changes: changes.slice(0, 2) }),
    ).toBeRejectedWith(refusedWith('invalid-request'));
    expect(refusalOf(await post('pull', { cursors: [] }))).toEqual([404, 'campaign-not-found']);
    for (let time = 0; time < 2; time++)
      await gm.client.create(gm.membership, { ownerKey: OWNER_KEY, changes });
    expect((await gm.client.pull(gm.membership, [])).map(({ feed, head }) => [feed, head])).toEqual([
      ['main/all', 2],
      ['main/gm', 1],
    ]);
  });

  describe('of a shared campaign', () => {
    beforeEach(() => gm.sync());

    it('need a known token', async () => {
      expect(refusalOf(await post('pull', { cursors: [] }, {}))).toEqual([401, 'missing-token']);
      expect(
        refusalOf(await post('push', { changes: [] }, { authorization: `Bearer ${secret('stranger')}` })),
      ).toEqual([401, 'unknown-device']);
    });

    it('refuse a malformed or oversized request with its cause', async () => {
      expect(refusalOf(await post('pull', '{'))).toEqual([400, 'invalid-request']);
      expect(
        (await post('pull', { cursors: [{ feed: 'main/x', low: 0, high: 0 }] })).json().error.message,
      ).toContain('cursors.0.feed');
      expect(refusalOf(await post('push', { changes: Array(501).fill({ id: '0'.repeat(40) }) }))).toEqual([
        400,
        'invalid-request',
      ]);
      expect(refusalOf(await post('push', { changes: [], padding: 'x'.repeat(MAX_BODY_BYTES) }))).toEqual([
        413,
        'request-too-large',
      ]);
    });

    it('answer each change on its own', async () => {
      const ann = await table.join('Ann');
      const [roll] = ann.run(rolling('fine'));
      const [rename] = gm.run(renameCampaign('Mine'));
      const offered = [
        { id: roll.id },
        altered(roll, { campaign: campaignIdOf('other') }),
        rename,
        altered(roll, { stamp: 2 * CLOCK_CEILING }),
        roll,
        roll,
      ];
      const { answers } = await ann.client.push(ann.membership, offered);
      expect(answers.map(({ status, error }) => error?.code ?? status)).toEqual([
        'invalid-change',
        'invalid-change',
        'forbidden',
        'forbidden',
        'stored',
        'stored',
      ]);
    });

    it('do not tell whether an id is stored to someone without its content', async () => {
      const ann = await table.join('Ann');
      const [hidden] = gm.run(rolling('secret', 'private'));
      const probe = () =>
        ann.client.push(ann.membership, [{ ...ann.attempt(rolling('probe')).value[0], id: hidden.id }]);
      const before = await probe();
      await gm.sync();
      expect(await probe()).toEqual(before);
    });

    it('acknowledge nothing that could not be committed', async () => {
      const write = table.store.write;
      spyOn(table.store, 'write').and.callFake((id, work) =>
        write(id, (writer) => work(writer).then(() => Promise.reject(new Error('disk')))),
      );
      gm.run(rolling('lost'));
      await expectAsync(gm.sync()).toBeRejectedWith(refusedWith('server-error'));
      expect((await gm.client.pull(gm.membership, [])).map(({ feed }) => feed)).not.toContain('rolls/all');
    });

    it('show an invite, and seat one member for one token however often it asks', async () => {
      expect(await table.client().lookAtInvite(INVITE)).toEqual({
        campaign: CAMPAIGN,
        name: 'Campaign',
        ruleset: 'dnd5e',
      });
      const [first, again] = [await table.join('Ann'), await table.join('Ann')];
      await gm.sync();
      expect(again.actor).toEqual(first.actor);
      expect(gm.state.list('member').map(({ name, role }) => `${name} ${role}`)).toEqual([
        'GM gm',
        'Ann player',
      ]);
      expect(JSON.stringify(gm.foldable())).not.toMatch(/Ann_|invite_|gm_|owner_/);
    });

    it('refuse a cut-off, unknown or expired invite, and an empty name', async () => {
      const joining = (code, name = 'Ann') => expectAsync(table.client().join({ code, name }, secret('ann')));
      await joining(INVITE.slice(0, 40)).toBeRejectedWith(refusedWith('invalid-invite'));
      await joining(`${CAMPAIGN}.${secret('guess')}`).toBeRejectedWith(refusedWith('invite-not-found'));
      await joining(INVITE, ' ').toBeRejectedWith(refusedWith('invalid-name'));
      table.now += 7 * 24 * 3600 * 1000;
      await joining(INVITE).toBeRejectedWith(refusedWith('invite-expired'));
    });

    describe('with sockets', () => {
      let address;
      beforeEach(async () => (address = await table.app.listen({ port: 0, host: '127.0.0.1' })));

      async function connect(hello) {
        const socket = new WebSocket(`${address}/sync/v1/campaigns/${CAMPAIGN}/hints`);
        await once(socket, 'open');
        socket.heard = [];
        socket.on('message', (text) => socket.heard.push(String(text)));
        if (hello) socket.send(hello);
        return socket;
      }

      /** A pong comes after all that the server sent before it. */
      async function heardOn(socket) {
        socket.ping();
        await once(socket, 'pong');
        return socket.heard.splice(0);
      }

      async function listenAs(name) {
        const socket = await connect(JSON.stringify({ token: secret(name) }));
        await once(socket, 'message');
        expect(await heardOn(socket)).toEqual(['pull']);
        return socket;
      }

      it('hint only to a change’s audience', async () => {
        const [ann] = [await table.join('Ann'), await table.join('Bo')];
        const sockets = [await listenAs('gm'), await listenAs('Ann'), await listenAs('Bo')];
        ann.run(rolling('secret', 'private'));
        await syncAll(ann);
        expect(await Promise.all(sockets.map(heardOn))).toEqual([['pull'], ['pull'], []]);
        ann.run(rolling('open'));
        await syncAll(ann);
        expect(await Promise.all(sockets.map(heardOn))).toEqual([['pull'], ['pull'], ['pull']]);
      });

      it('carry a small write to a device that asks for pages', async () => {
        const ann = await table.join('Ann');
        const socket = await connect(JSON.stringify({ token: secret('gm'), pages: true }));
        await once(socket, 'message');
        const [roll] = ann.run(rolling('open'));
        await Promise.all([once(socket, 'message'), ann.sync()]);
        expect(JSON.parse(socket.heard[1]).pages).toEqual([
          { feed: 'rolls/all', low: 0, high: 1, head: 1, changes: [roll], digest: roll.id },
        ]);
      });

      it('close for whoever is removed, and for nobody else', async () => {
        const [ann] = [await table.join('Ann'), await table.join('Bo')];
        await gm.sync();
        gm.run(removeDevice(deviceIdOf(secret('Ann'))));
        await table.link(ann, ann.actor, 'unseen');
        const sockets = [await listenAs('Ann'), await listenAs('Bo'), await listenAs('unseen')];
        await Promise.all([gm.sync(), once(sockets[0], 'close'), once(sockets[2], 'close')]);
        // Bo is told to fetch the encrypted copy of the removal.
        expect([sockets[0].heard, sockets[2].heard, await heardOn(sockets[1])]).toEqual([[], [], ['pull']]);
        await expectAsync(ann.sync()).toBeRejectedWith(refusedWith('removed'));
        await Promise.all([gm.client.delete(gm.membership), once(sockets[1], 'close')]);
      });

      it('close the oldest when one device opens too many', async () => {
        const oldest = await listenAs('gm');
        const closing = once(oldest, 'close');
        for (let more = 1; more < SOCKETS_PER_DEVICE; more++) await listenAs('gm');
        expect(await heardOn(oldest)).toEqual([]);
        await listenAs('gm');
        await closing;
      });

      for (const hello of ['nonsense', JSON.stringify({ token: secret('stranger') })]) {
        it(`close on the greeting ${hello}`, async () => {
          const socket = await connect(hello);
          expect([(await once(socket, 'close'))[0], socket.heard]).toEqual([1008, []]);
        });
      }

      it('drop one that never says who it is, and keep one that answers pings', async () => {
        const interval = spyOn(globalThis, 'setInterval').and.callThrough();
        const [named, nameless] = [await listenAs('gm'), await connect()];
        const [beatNamed, beatNameless] = interval.calls
          .allArgs()
          .filter(([, time]) => time === HEARTBEAT)
          .map(([beat]) => beat);
        beatNameless();
        await once(nameless, 'close');
        for (let beat = 0; beat < 2; beat++) {
          beatNamed();
          await once(named, 'ping');
          expect(await heardOn(named)).toEqual([]);
        }
      });
    });
  });
});
