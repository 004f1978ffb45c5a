import { sealChange } from '../domain/changes/change.js';
import { REQUEST_TIMEOUT, ServerClient } from './server-client.js';
import { IDLE_INTERVAL, LONGEST_RETRY, SyncLoop } from './sync-loop.js';
import { FakeClock } from './testing/fake-clock.js';
import { MemoryStore } from './testing/memory-store.js';

const NOTHING_NEW = { status: 200, text: '{"pages":[],"now":0}' };
const ROLL = {
  campaign: 'campaign',
  entity: 'log',
  author: 'bo',
  audience: 'all',
  action: 'tap',
  type: 'roll.made',
  version: 1,
  payload: {},
};
const settle = () => new Promise((resolve) => setImmediate(resolve));

describe('the sync loop', () => {
  let clock, store, send, sockets, statuses, loop;
  const openSockets = () => sockets.filter(({ open }) => open);

  async function wait(time) {
    clock.advance(time);
    await settle();
  }

  beforeEach(() => {
    clock = new FakeClock();
    store = new MemoryStore('campaign', { id: 'ann', role: 'player' });
    send = jasmine.createSpy('send').and.resolveTo(NOTHING_NEW);
    [sockets, statuses] = [[], []];
    const open = (path, hello, handlers) => {
      const socket = { path, hello, ...handlers, open: true };
      sockets.push(socket);
      return () => (socket.open = false);
    };
    const server = new ServerClient({ send, open }, clock);
    const report = ({ state, problem }) => statuses.push([state, problem?.code].join(' ').trim());
    loop = new SyncLoop({
      membership: { campaign: 'campaign', token: 'secret', role: () => 'player' },
      store,
      server,
      clock,
      explainStoreFailure: () => ({ code: 'storage', message: 'No room.' }),
      report,
    });
  });

  it('keeps one socket, with the token in its greeting and not its address', async () => {
    await loop.syncNow();
    await loop.syncNow();
    expect(sockets.map(({ path, hello }) => [path, hello])).toEqual([
      ['sync/v1/campaigns/campaign/hints', '{"token":"secret","pages":true}'],
    ]);
  });

  it('pulls on a hint and on its timer, and on nothing else', async () => {
    await loop.syncNow();
    sockets[0].message('something from a later version');
    await wait(IDLE_INTERVAL - 1);
    expect(send).toHaveBeenCalledTimes(1);
    await wait(1);
    sockets[0].message('pull');
    await settle();
    expect(send).toHaveBeenCalledTimes(3);
  });

  it('stores pages from its socket without a request, and still pulls on its timer', async () => {
    const change = sealChange({ ...ROLL, stamp: 1 });
    const page = { feed: 'rolls/all', low: 0, high: 1, head: 1, changes: [change], digest: change.id };
    await loop.syncNow();
    await wait(IDLE_INTERVAL - 1);
    sockets[0].message(JSON.stringify({ pages: [page] }));
    await settle();
    expect([store.with('confirmed'), send.calls.count(), statuses]).toEqual([
      [change],
      1,
      ['online', 'online'],
    ]);
    await wait(1);
    expect(send).toHaveBeenCalledTimes(2);
  });

  it('pulls when pages from its socket leave a gap', async () => {
    const change = sealChange({ ...ROLL, stamp: 2 });
    const page = { feed: 'rolls/all', low: 1, high: 2, head: 2, changes: [change], digest: change.id };
    await loop.syncNow();
    sockets[0].message(JSON.stringify({ pages: [page] }));
    await settle();
    expect([store.changes.size, send.calls.count()]).toEqual([0, 2]);
  });

  it('answers any number of nudges during an exchange with one more', async () => {
    await Promise.all([loop.syncNow(), loop.syncNow(), loop.syncNow()]);
    expect(send).toHaveBeenCalledTimes(2);
  });

  it('backs off while offline, and comes back by itself', async () => {
    send.and.rejectWith(new TypeError('Failed to fetch'));
    await loop.syncNow();
    const delays = [];
    for (let attempt = 0; attempt < 6; attempt++) {
      delays.push(...clock.delays);
      if (attempt === 5) send.and.resolveTo(NOTHING_NEW);
      await wait(LONGEST_RETRY);
    }
    expect(delays).toEqual([500, 1000, 2000, 4000, 8000, 8000]);
    expect([statuses[0], statuses.at(-1), openSockets().length]).toEqual([
      'offline unreachable',
      'online',
      1,
    ]);
  });

  it('gives up on a request that hangs', async () => {
    send.and.returnValue(new Promise(() => undefined));
    void loop.syncNow();
    await settle();
    await wait(REQUEST_TIMEOUT);
    expect([statuses, send.calls.argsFor(0)[1].aborted]).toEqual([['offline unreachable'], true]);
  });

  it('tells the server’s refusal from someone else’s page', async () => {
    for (const reply of [
      { status: 200, text: '<html>Hotel login' },
      { status: 404, text: '{}' },
      { status: 401, text: '{"error":{"code":"unknown-device","message":""}}' },
    ]) {
      send.and.resolveTo(reply);
      await loop.syncNow();
    }
    expect(statuses).toEqual(['offline unreachable', 'offline unreachable', 'failed unknown-device']);
  });

  it('reports a failing store, and tries again', async () => {
    spyOn(store, 'cursors').and.returnValues(Promise.reject(new Error('closed')), Promise.resolve([]));
    await loop.syncNow();
    await wait(LONGEST_RETRY);
    expect(statuses).toEqual(['failed storage', 'online']);
  });

  it('polls when its socket keeps closing', async () => {
    await loop.syncNow();
    for (let time = 0; time < 3; time++) {
      sockets.at(-1).closed();
      await wait(LONGEST_RETRY);
    }
    expect([send.calls.count(), sockets.length]).toEqual([4, 4]);
  });

  it('replaces its socket on waking', async () => {
    await loop.syncNow();
    await loop.wake();
    expect(sockets.map(({ open }) => open)).toEqual([false, true]);
  });

  for (const code of ['removed', 'campaign-deleted']) {
    it(`says so and stops for good on ${code}`, async () => {
      await loop.syncNow();
      send.and.resolveTo({ status: 403, text: JSON.stringify({ error: { code, message: '' } }) });
      await loop.syncNow();
      await loop.wake();
      expect([clock.delays, openSockets(), statuses, send.calls.count()]).toEqual([
        [],
        [],
        ['online', `detached ${code}`],
        2,
      ]);
    });
  }

  it('leaves nothing behind when stopped, even in mid-exchange', async () => {
    await loop.syncNow();
    const exchange = loop.syncNow();
    loop.stop();
    await exchange;
    expect([clock.delays, openSockets(), statuses]).toEqual([[], [], ['online']]);
  });
});
