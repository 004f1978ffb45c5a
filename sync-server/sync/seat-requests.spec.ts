import { invitePlayers, withdrawInvites } from '../../src/domain/campaign/roster/invite-commands.js';
import { removeMember } from '../../src/domain/campaign/roster/member-commands.js';
import {
  declineSeatRequests,
  grantSeatRequest,
  SEAT_REQUEST_LIFETIME,
  waitingSeatRequests,
} from '../../src/domain/campaign/roster/seat-request-commands.js';
import {
  CAMPAIGN,
  codeOf,
  INVITE,
  refusedWith,
  rolling,
  secret,
  syncAll,
  TestTable,
} from '../testing/test-table.js';
import { MAX_REQUESTS_PER_INVITE } from './seat-requests.js';

describe('asking for a seat back', () => {
  let table, gm, ann;
  const ask = (member = ann.actor.id, code = INVITE) =>
    table.client().askForSeat({ code, member, device: 'Safari' }, secret('safari'));
  const pull = () => table.client().pull({ campaign: CAMPAIGN, token: secret('safari') }, []);
  const waiting = () => waitingSeatRequests(gm.state, table.now);
  const refusal = (promise, code) => expectAsync(promise).toBeRejectedWith(refusedWith(code));
  async function decide(command) {
    gm.run(command);
    await gm.sync();
  }

  beforeEach(async () => {
    table = await TestTable.open();
    ({ gm } = table);
    await gm.sync();
    ann = await table.join('Ann');
    ann.run(rolling('ann-secret', 'private'));
    await syncAll(ann, gm);
  });
  afterEach(() => table.close());

  it('gives nothing until a GM says yes, and then that member’s secrets', async () => {
    expect(await table.client().seats(INVITE)).toEqual([{ id: ann.actor.id, name: 'Ann' }]);
    expect([await ask(), await ask()]).toEqual(['waiting', 'waiting']);
    await refusal(pull(), 'unknown-device');
    await syncAll(gm, ann);
    expect([waiting().length, ann.state.list('seatRequest')]).toEqual([1, []]);
    await decide(grantSeatRequest(waiting()[0].id));
    expect([await ask(), waiting(), gm.state.list('member').length]).toEqual(['granted', [], 2]);
    expect(JSON.stringify(await pull())).toContain('ann-secret');
  });

  it('ends with a no, or after a day', async () => {
    await ask();
    await gm.sync();
    table.now += SEAT_REQUEST_LIFETIME;
    expect([await ask(), waiting()]).toEqual(['declined', []]);
    table.now -= SEAT_REQUEST_LIFETIME;
    await decide(declineSeatRequests([waiting()[0].id]));
    expect(await ask()).toBe('declined');
    await refusal(pull(), 'unknown-device');
  });

  it('works with an expired invite, and with no withdrawn one', async () => {
    table.now += 30 * SEAT_REQUEST_LIFETIME;
    expect((await table.client().seats(INVITE)).length).toBe(1);
    await decide(withdrawInvites(() => true));
    await refusal(table.client().seats(INVITE), 'invite-closed');
    await refusal(ask(), 'invite-closed');
  });

  it('works only so often with one invite, and again with a new one', async () => {
    const askAs = (word, code = INVITE) =>
      table.client().askForSeat({ code, member: ann.actor.id }, secret(word));
    for (let count = 0; count < MAX_REQUESTS_PER_INVITE; count++) await askAs(`flood${count}`);
    await refusal(ask(), 'limit-reached');
    await decide(invitePlayers(secret('second')));
    expect(await askAs('safari', codeOf('second'))).toBe('waiting');
  });

  it('is not for a GM’s seat, nor with a link to another seat', async () => {
    await refusal(ask('gm'), 'forbidden');
    await refusal(ask(ann.actor.id, await gm.codeForSeat('gm')), 'forbidden');
  });

  it('is no longer put to the GM once the member is removed', async () => {
    await ask();
    await gm.sync();
    await decide(removeMember(ann.actor.id));
    expect([waiting(), await ask()]).toEqual([[], 'declined']);
  });
});
