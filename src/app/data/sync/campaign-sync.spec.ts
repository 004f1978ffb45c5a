import { TestBed } from '@angular/core/testing';
import { ServerError } from '../../../sync/server-error.js';
import { fillDisk, until, useDevice } from '../../testing/device.js';
import { Campaigns } from '../campaigns/campaigns.js';
import type { CampaignSession } from '../session/campaign-session.js';
import { ENVIRONMENT } from './browser-environment.js';

describe('a shared campaign', () => {
  const device = useDevice();
  let session: CampaignSession, pulls: string[], sockets: number, refusal: Error | undefined;
  const open = async () => (session = await device.open('far'));
  const state = () => session.sync.status().state;

  beforeEach(async () => {
    [pulls, sockets, refusal] = [[], 0, undefined];
    spyOn(TestBed.inject(ENVIRONMENT), 'connect').and.callFake(
      (server) =>
        ({
          pull: () => (pulls.push(server), refusal ? Promise.reject(refusal) : Promise.resolve([])),
          listen: () => (sockets++, () => sockets--),
        }) as never,
    );
    const { seats } = await device.database();
    await seats.put({ id: 'far', member: 'ann', token: 'token', server: 'https://old/' });
  });

  it('syncs as soon as the app has started, whichever screen it shows', async () => {
    await TestBed.inject(Campaigns).resume();
    await until(() => sockets === 1);
    expect(pulls).toEqual(['https://old/']);
  });

  it('syncs with the server that it has moved to, with no screen and nothing waiting', async () => {
    await open();
    await until(() => sockets === 1);
    await session.updateSeat({ server: 'https://new/' });
    await until(() => pulls.length > 1 && state() === 'online');
    expect([pulls, sockets]).toEqual([['https://old/', 'https://new/'], 1]);
  });

  it('asks again after a removal that it could not store, which another tab may have seen lifted', async () => {
    const timers = spyOn(TestBed.inject(ENVIRONMENT).clock, 'after').and.returnValue(() => undefined);
    const mend = fillDisk('seats');
    refusal = new ServerError('removed', 'Removed.');
    await open();
    await session.sync.syncNow();
    await until(() => state() === 'detached');
    expect(session.seat().detached).toBeUndefined();
    refusal = undefined;
    timers.calls.mostRecent().args[1]();
    await until(() => state() === 'online');
    expect(pulls.length).toBe(2);
    mend();
  });
});
