import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';
import { EventStream, KEEP_ALIVE_INTERVAL, MAX_STALLED_INTERVALS } from './event-stream.js';

describe('one event stream', () => {
  let log;

  beforeEach(() => {
    jasmine.clock().install();
    log = jasmine.createSpyObj(['error']);
  });
  afterEach(() => jasmine.clock().uninstall());

  const readerOf = (next) => ({ next: jasmine.createSpy().and.callFake(async () => next()) });

  it('sends keep-alives at fixed times, whatever woke it in between, and reads at each', async () => {
    const [reader, response] = [readerOf(() => ({ text: '' })), new PassThrough({ encoding: 'utf8' })];
    const stream = new EventStream(reader, response, log);
    jasmine.clock().tick(KEEP_ALIVE_INTERVAL - 1);
    stream.wake();
    await setImmediate();
    expect(response.read()).toBeNull();
    jasmine.clock().tick(1);
    expect([response.read(), reader.next.calls.count()]).toEqual([':\n\n', 2]);

    await once(response.destroy(), 'close');
    jasmine.clock().tick(KEEP_ALIVE_INTERVAL);
    expect(reader.next.calls.count()).toBe(2);
  });

  it('merges the notices that come during a read into one further read', async () => {
    const reader = readerOf(() => ({ text: '' }));
    const stream = new EventStream(reader, new PassThrough(), log);
    for (let notices = 0; notices < 10; notices++) stream.wake();
    for (let turns = 0; turns < 10; turns++) await setImmediate();
    expect(reader.next.calls.count()).toBe(2);
  });

  it('ends without the cause if the database fails, and logs that', async () => {
    const [failure, response] = [new Error('password of the database'), new PassThrough()];
    new EventStream({ next: () => Promise.reject(failure) }, response, log).wake();
    expect(await text(response)).toMatch(/^event: end\ndata: {"code":"server-error"(?!.*password)/);
    expect(log.error).toHaveBeenCalledOnceWith(failure, jasmine.any(String));
  });

  describe('with a client that does not read its socket', () => {
    const [BATCHES, SIZE] = [1000, 32_000];
    let server, reader, response, incoming;

    beforeEach(async () => {
      server = createServer().listen(0, '127.0.0.1');
      await once(server, 'listening');
      const request = get(`http://127.0.0.1:${server.address().port}/`, { agent: false });
      [, response] = await once(server, 'request');
      let left = BATCHES;
      reader = readerOf(() => ({ text: 'x'.repeat(SIZE), hasMore: --left > 0 }));
      new EventStream(reader, response, log).wake();
      [incoming] = await once(request, 'response');
      incoming.on('error', () => undefined);
      // The stream goes on until the kernel's buffers are full too.
      for (let before = -1; before < reader.next.calls.count();) {
        before = reader.next.calls.count();
        for (let turns = 0; turns < 20; turns++) await setImmediate();
      }
    });
    afterEach(() => void server.close().closeAllConnections());

    it('holds one batch at most, and loses nothing once the client reads', async () => {
      expect(reader.next.calls.count()).toBeLessThan(BATCHES);
      expect(response.writableLength).toBeLessThan(response.writableHighWaterMark + 2 * SIZE);
      let received = 0;
      for await (const chunk of incoming) if ((received += chunk.length) >= BATCHES * SIZE) break;
      expect([received, reader.next.calls.count()]).toEqual([BATCHES * SIZE, BATCHES]);
    });

    it('disconnects it after a minute', () => {
      jasmine.clock().tick((MAX_STALLED_INTERVALS - 1) * KEEP_ALIVE_INTERVAL);
      expect(response.destroyed).toBeFalse();
      jasmine.clock().tick(KEEP_ALIVE_INTERVAL);
      expect(response.destroyed).toBeTrue();
    });
  });
});
