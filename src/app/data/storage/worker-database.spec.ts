import { ok } from '../../../domain/result.js';
import type { Database } from './database.js';
import { catchAsResult } from './storage-errors.js';
import { databaseIn } from './worker-database.js';
import { MAX_UNANSWERED_PINGS, PING_INTERVAL } from './worker-watchdog.js';

/** Speaks birpc as the storage worker does. It answers a write only when `finishWrites` is called. */
class FakeWorker extends EventTarget {
  isAnswering = true;
  pings = 0;
  terminate = jasmine.createSpy('terminate');
  private readonly writes: string[] = [];

  postMessage({ m: method, i: id }) {
    if (method === 'ping') this.pings++;
    if (method === 'write') this.writes.push(id);
    else if (method && this.isAnswering) this.send({ t: 's', i: id, r: [] });
  }

  finishWrites() {
    for (const id of this.writes.splice(0)) this.send({ t: 's', i: id, r: [] });
  }

  send(data) {
    this.dispatchEvent(new MessageEvent('message', { data }));
  }
}

describe('the database in a worker', () => {
  let worker: FakeWorker, db: Database, heard;

  const save = () =>
    catchAsResult(async () =>
      ok(await db.seats.store.write([{ row: { id: 'campaign', member: 'ann', token: 'secret' } }])),
    );

  async function passIntervals(count: number) {
    for (let passed = 0; passed < count; passed++) {
      jasmine.clock().tick(PING_INTERVAL);
      const { port1, port2 } = new MessageChannel();
      await new Promise((resolve) => ((port1.onmessage = resolve), port2.postMessage(null)));
    }
  }

  beforeEach(async () => {
    jasmine.clock().install();
    worker = new FakeWorker();
    const opening = databaseIn(worker as never, { outdated: fail, upgrading: fail });
    worker.send({ t: 'q', m: 'opened', a: [new Map()] });
    db = await opening;
    db.seats.store.listen((heard = jasmine.createSpy('heard')));
  });
  afterEach(() => jasmine.clock().uninstall());

  it('fails pending and later calls once the worker has stopped answering, and announces no row', async () => {
    worker.isAnswering = false;
    const pending = save();
    await passIntervals(MAX_UNANSWERED_PINGS + 1);
    expect(worker.terminate).toHaveBeenCalledTimes(1);
    worker.finishWrites();
    const error = {
      code: 'storage-failed',
      message: jasmine.stringMatching(/^Not saved.*stopped answering/),
    };
    expect([await pending, await save()]).toEqual(Array(2).fill({ ok: false, error }));
    await expectAsync(db.seats.one('campaign')).toBeRejectedWithError(/stopped answering/);
    expect(heard).not.toHaveBeenCalled();
  });

  it('waits for a slow write as long as the worker lives, through long pauses and an uncaught error', async () => {
    const pending = save();
    worker.dispatchEvent(new ErrorEvent('error'));
    for (let pauses = 0; pauses < 3; pauses++) {
      worker.isAnswering = false;
      await passIntervals(MAX_UNANSWERED_PINGS - 1);
      worker.isAnswering = true;
      await passIntervals(1);
    }
    worker.finishWrites();
    expect([(await pending).ok, heard.calls.count(), worker.terminate.calls.count()]).toEqual([true, 1, 0]);
  });

  it('sends no pings while no call is pending', async () => {
    await db.seats.one('campaign');
    await passIntervals(2);
    expect(worker.pings).toBe(0);
  });
});
