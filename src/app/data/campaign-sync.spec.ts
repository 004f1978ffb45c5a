import { TestBed } from '@angular/core/testing';
import { ServerError } from '../../sync/server-error.js';
import { fillDisk, until, useDevice } from '../testing/device.js';
import { SURROUNDINGS } from './campaign-parts.js';
import type { CampaignSession } from './campaign-session.js';

describe('a shared campaign', () => {
  const device = useDevice();
  let session: CampaignSession, pulls: string[], sockets: number, refusal: Error | undefined;
  const state = () => session.sync.status().state;

  beforeEach(async () => {
    [pulls, sockets, refusal] = [[], 0, undefined];
    spyOn(TestBed.inject(SURROUNDINGS), 'connect').and.callFake(
      (server) =>
        ({
          pull: () => (pulls.push(server), refusal ? Promise.reject(refusal) : Promise.resolve([])),
          listen: () => (sockets++, () => sockets--),
        }) as never,
    );
    const { seats } = await device.database();
    await seats.put({ id: 'far', member: 'ann', token: 'token', server: 'https://old/' });
    session = await device.open('far');
  });

  it('syncs with the server that it has moved to, even off screen with nothing waiting', async () => {
    const leave = session.sync.keepLive();
    await until(() => sockets === 1);
    leave();
    await session.updateSeat({ server: 'https://new/' });
    await until(() => pulls.length > 1 && state() === 'online');
    expect([pulls, sockets]).toEqual([['https://old/', 'https://new/'], 0]);
  });

  it('asks again after a removal that it could not store, which another tab may have seen lifted', async () => {
    const timers = spyOn(session.surroundings.clock, 'after').and.returnValue(() => undefined);
    const mend = fillDisk('seats');
    refusal = new ServerError('removed', 'Removed.');
    session.sync.keepLive();
    await until(() => state() === 'detached');
    expect(session.seat().detached).toBeUndefined();
    refusal = undefined;
    timers.calls.mostRecent().args[1]();
    await until(() => state() === 'online');
    expect(pulls.length).toBe(2);
    mend();
  });
});
