import { SOCKET_HINT } from '../../src/sync/wire.js';
import { racePushWithRemoval } from './access.js';
import { mayRead } from './checks.js';

const FAULTS = ['lost', 'repeated', 'late', 'hanging', 'reply lost', 'reply late'];

export class Network {
  faultRate = 0;
  /** The last part of each request's path. */
  requests = [];

  constructor(private readonly world) {}

  transportFor(tab) {
    return {
      send: (request) => this.send(tab, JSON.parse(JSON.stringify(request))),
      open: (...args) => this.open(tab, ...args),
    };
  }

  private async send(tab, request) {
    const { scheduler, server } = this.world;
    const { device } = tab;
    const fault = scheduler.chance(this.faultRate) ? scheduler.pick(FAULTS) : undefined;
    const travel = (late) => scheduler.sleep(5 + scheduler.below(fault === late ? 40_000 : 60));
    const fail = () => tab.sleep(10).then(() => Promise.reject(new Error('No connection')));
    const deliver = async () => {
      const isShutOut = () => request.token && this.world.isShutOut(device, request.token);
      const wasShutOut = isShutOut();
      const answering = server.answer(request);
      if (request.body?.changes?.some(({ payload }) => payload.removed)) racePushWithRemoval(this.world);
      const reply = await answering;
      if (wasShutOut && isShutOut() && reply.status === 200)
        this.world.fail(`${device.name} was served after being removed.`);
      device.heard.add(reply.text);
      return reply;
    };
    this.requests.push(request.path.split('/').at(-1));
    this.world.count(fault);

    if (fault === 'hanging') await new Promise(() => undefined);
    if (fault === 'lost' || !device.isOnline) return fail();
    if (fault === 'repeated') scheduler.after(scheduler.below(10_000), () => void deliver());
    // A sent request still arrives if its tab has closed.
    await travel('late');
    if (!server.isUp) return fail();
    const reply = await deliver();
    await travel('reply late');
    return fault === 'reply lost' ? fail() : tab.sleep(0).then(() => reply);
  }

  private open(tab, path, hello, handlers) {
    const { scheduler, server } = this.world;
    let [isOpen, isSubscribed, stop] = [true, true, undefined];
    const emitLater = (handle) => tab.after(5 + scheduler.below(60), () => isSubscribed && handle());
    const close = () => {
      if (isOpen) emitLater(() => handlers.closed());
      isOpen = false;
      stop?.();
      for (const owner of [server, tab]) owner.sockets.delete(close);
    };
    const credentials = { campaign: path.split('/').at(-2), token: JSON.parse(hello).token };
    let [readable, hinted] = [-1, undefined];
    const emit = (text) => {
      if (isOpen && this.world.isShutOut(tab.device, credentials.token))
        this.world.fail(`${tab.device.name} got a hint after being removed.`);
      const count = this.world.changes.filter((change) => mayRead(tab.device, change)).length;
      // A hint needs a new readable change, except the first, and a repeat for a push to two audiences.
      if (
        count === readable &&
        tab.device.role === 'player' &&
        hinted !== server.store.stored.get(credentials.campaign)
      )
        this.world.fail(`A secret reached ${tab.device.name}: a hint with no news.`);
      [readable, hinted] = [count, server.store.stored.get(credentials.campaign)];
      tab.device.heard.add(text);
      // Each message has its own delay, so messages also overtake each other.
      if (tab.device.isOnline && !scheduler.chance(this.faultRate)) emitLater(() => handlers.message(text));
    };
    const send = (text) => (this.world.count('pages on a socket'), emit(text));
    const socket = { hint: () => emit(SOCKET_HINT), ...(JSON.parse(hello).pages && { send }), drop: close };
    for (const owner of [server, tab]) owner.sockets.add(close);
    scheduler.after(20, async () => {
      if (!isOpen || !server.isUp || !tab.device.isOnline) return close();
      stop = await server.service.listen(credentials, socket).catch(close);
      if (!isOpen) close();
    });
    return () => ((isSubscribed = false), close());
  }
}
