import { createCharacter } from '../../src/domain/campaign/sheet/character-commands.js';
import { SqlCampaign } from '../store/sql-campaign.js';
import { rolling, syncAll, TestTable } from '../testing/test-table.js';
import { SMALL_WRITE } from './store-changes.js';

const settle = () => new Promise((resolve) => setImmediate(resolve));

describe('pages that come without a pull', () => {
  let table, gm, ann, bo;

  /** Returns the messages that the device's socket gets from now on: `'hint'`, or a list of pages. */
  async function listen(device) {
    const heard = [];
    await table.service.listen(device.membership, {
      hint: () => heard.push('hint'),
      send: (text) => heard.push(JSON.parse(text).pages),
      drop: () => heard.push('dropped'),
    });
    heard.length = 0;
    return heard;
  }

  async function requestsOfSync(device) {
    const paths = [];
    device.carry = (request, deliver) => (paths.push(request.path.split('/').at(-1)), deliver());
    await device.sync();
    await settle();
    return paths;
  }

  function roll(device, label, visibility?) {
    device.run(rolling(label, visibility));
    return requestsOfSync(device);
  }

  beforeEach(async () => {
    table = await TestTable.open();
    ({ gm } = table);
    await gm.sync();
    [ann, bo] = [await table.join('Ann'), await table.join('Bo')];
    await syncAll(gm, ann, bo);
  });
  afterEach(() => table.close());

  it('confirm a roll with one request', async () => {
    expect([await roll(ann, 'one'), await roll(ann, 'two', 'private')]).toEqual([['push'], ['push']]);
    expect(ann.with('confirmed').length).toBe(ann.changes.size);
  });

  it('do not replace the pull of a device that has missed something, in any feed', async () => {
    bo.run(createCharacter('Torvald'));
    await bo.sync();
    expect(await roll(ann, 'one')).toEqual(['push', 'pull']);
    expect(ann.state.list('character').map(({ name }) => name)).toEqual(['Torvald']);
  });

  it('name no feed that the pusher may not read', async () => {
    await roll(bo, 'secret', 'private');
    const { pull } = await ann.client.push(ann.membership, ann.run(rolling('open')));
    expect(pull.pages.map(({ feed }) => feed)).toEqual(['main/all', 'rolls/all']);
  });

  it('reach the audience on their sockets, and nobody else', async () => {
    const [toGm, toBo] = [await listen(gm), await listen(bo)];
    await roll(ann, 'secret', 'private');
    await roll(ann, 'open');
    for (const pages of toGm) expect(await gm.exchange.takeFromSocket(pages)).toBe(true);
    for (const pages of toBo) expect(await bo.exchange.takeFromSocket(pages)).toBe(true);
    expect([gm.labels, bo.labels, toBo.length]).toEqual([['open', 'secret'], ['open'], 1]);
  });

  it('go out without being read back, and never for a write that was rolled back', async () => {
    const heard = await listen(bo);
    const { store } = table.service;
    const write = store.write.bind(store);
    const failing = spyOn(store, 'write').and.callFake((id, work) =>
      write(id, (campaign) => work(campaign).then(() => Promise.reject(new Error('The disk failed.')))),
    );
    await expectAsync(table.service.push(gm.membership, { changes: gm.run(rolling('lost')) })).toBeRejected();
    failing.and.callThrough();
    const reading = spyOn(SqlCampaign.prototype, 'page').and.callThrough();
    await roll(ann, 'kept');
    expect([heard.length, await bo.exchange.takeFromSocket(heard[0]), bo.labels]).toEqual([
      1,
      true,
      ['kept'],
    ]);
    expect(reading).not.toHaveBeenCalled();
  });

  it('never give a GM’s other device the public part of a write without its secret part', async () => {
    const tablet = await table.link(gm, gm.actor, 'tablet');
    await syncAll(gm, tablet, bo);
    const [toTablet, toBo] = [await listen(tablet), await listen(bo)];
    gm.run(createCharacter('Mirel'));
    gm.run(createCharacter('Spy', { npc: true }));
    await requestsOfSync(gm);
    const taken = [
      await tablet.exchange.takeFromSocket(toTablet[0]),
      await bo.exchange.takeFromSocket(toBo[0]),
    ];
    expect([taken, tablet.state.list('character')]).toEqual([[false, true], []]);
  });

  it('are not stored after a gap or with a wrong digest, and do no harm when repeated', async () => {
    const heard = await listen(bo);
    await roll(ann, 'one');
    await roll(ann, 'two');
    const [first, second] = heard;
    const take = (pages) => bo.exchange.takeFromSocket(pages);
    expect([await take(second), await take([{ ...first[0], digest: second[0].digest }])]).toEqual([
      false,
      false,
    ]);
    expect(bo.labels).toEqual([]);
    expect([await take(first), await take(first), await take(second), await take(first)]).toEqual([
      true,
      true,
      true,
      false,
    ]);
    expect([bo.labels, await requestsOfSync(bo)]).toEqual([['one', 'two'], ['pull']]);
  });

  it('give way to a hint for a large write, without revealing a large secret part', async () => {
    const [toGm, toBo] = [await listen(gm), await listen(bo)];
    for (let count = 0; count <= SMALL_WRITE.changes; count++) ann.run(rolling('secret', 'private'));
    expect(await roll(ann, 'open')).toEqual(['push', 'pull']);
    expect([toGm[0], toGm[1].length, toBo]).toEqual(['hint', 1, [toGm[1]]]);
  });
});
