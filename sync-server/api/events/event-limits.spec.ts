import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loggedRollOf } from '../../../src/domain/campaign/rolls/logged-roll.js';
import { strikeRoll } from '../../../src/domain/campaign/rolls/strike-commands.js';
import { apiTokenIdOf, revokeApiToken } from '../../../src/domain/campaign/roster/token-commands.js';
import { serve } from '../../cli/serve.js';
import { SqlCampaign } from '../../store/sql-campaign.js';
import { BUSY } from '../../sync/read-budget.js';
import { RequestError } from '../../sync/request-error.js';
import { ApiClient, refusalOf } from '../../testing/api-client.js';
import { EventClient } from '../../testing/event-client.js';
import { damage, setUpFight } from '../../testing/test-fight.js';
import { rolling, secret, TestTable } from '../../testing/test-table.js';
import { MAX_FOLLOWED_CHARACTERS } from './state-events.js';
import { TICKET_SECONDS } from './tickets.js';

describe('the event stream', () => {
  let table, gm, ann, wyrm, kael, path, gms, anns, overlay;

  beforeEach(async () => {
    table = await TestTable.open(':memory:', { maxStreams: { member: 2, campaign: 3, server: 4 } });
    ({ gm, ann, wyrm, kael, path, gms, anns, overlay } = await setUpFight(table));
  });
  afterEach(() => table.close());

  const attempt = async (...args) => (await EventClient.open(...args)).refusal();

  it('needs a token, and lets any origin read it unbuffered', async () => {
    expect(await attempt({ ...anns, token: undefined })).toBe('401 missing-token');
    expect(await attempt({ ...anns, token: secret('unknown') })).toBe('401 invalid-token');
    expect(await attempt(anns, {}, `?token=${anns.token}`)).toBe('400 invalid-request');
    const { response } = await EventClient.open(anns, { origin: 'null', 'accept-encoding': 'gzip, br' });
    expect(response.headers).toEqual(
      jasmine.objectContaining({
        'access-control-allow-origin': '*',
        'content-type': 'text/event-stream; charset=utf-8',
        'cache-control': 'no-store, no-transform',
        'x-accel-buffering': 'no',
      }),
    );
  });

  it('opens with a ticket, which is good for nothing else, and only for a while', async () => {
    const { ticket } = await overlay.make('events/tickets');
    const browser = { ...overlay, token: undefined };
    const stream = await EventClient.open(browser, {}, `?ticket=${ticket}`);
    const other = await ApiClient.found(table);
    const [content, signature] = ticket.split('.');
    const [, expires] = JSON.parse(Buffer.from(content, 'base64url'));
    const asGm = Buffer.from(JSON.stringify([{ token: apiTokenIdOf(gms.token) }, expires]));
    expect([
      await attempt({ ...browser, campaign: other.campaign }, {}, `?ticket=${ticket}`),
      await attempt(browser, {}, `?ticket=${asGm.toString('base64url')}.${signature}`),
      await attempt(browser, {}, '?ticket=%C3%A9'),
    ]).toEqual(Array(3).fill('401 invalid-ticket'));
    expect(await refusalOf(new ApiClient(table, gm.campaign).get(`rolls?ticket=${ticket}`))).toBe(
      '401 missing-token',
    );

    table.now += TICKET_SECONDS * 1000;
    expect(await attempt(browser, {}, `?ticket=${ticket}`)).toBe('401 invalid-ticket');
    gm.run(rolling('secret', 'private'));
    gm.run(rolling('open'));
    await gm.sync();
    expect(await stream.rollsUntil('open')).toEqual(['open']);

    const fresh = await overlay.make('events/tickets');
    gm.run(revokeApiToken(apiTokenIdOf(overlay.token)));
    await gm.sync();
    expect(await attempt(browser, {}, `?ticket=${fresh.ticket}`)).toBe('401 invalid-token');
  });

  it('has a cap for a member, for the players and for the server, and frees a closed stream’s place', async () => {
    const [bos, annsDevice] = [await gms.invite('Bo'), { ...anns, token: secret('Ann') }];
    const connections = [];
    table.app.server.on('connection', (socket) => connections.push(socket));
    const first = await EventClient.open(anns);
    const outcomes = [];
    for (const client of [annsDevice, anns, bos, bos, gms, gms]) outcomes.push(await attempt(client));
    expect(outcomes).toEqual(Array(3).fill(['opened', '429 too-many-streams']).flat());
    first.response.destroy();
    await once(connections[0], 'close');
    expect(await attempt(gms)).toBe('opened');
  });

  it('follows a bounded number of characters, with those in the fight first', async () => {
    for (let made = 0; made < MAX_FOLLOWED_CHARACTERS; made++) {
      table.now -= 5;
      await anns.make('characters', { name: `Extra ${made}` });
    }
    const stream = await EventClient.open(overlay);
    await anns.make('rolls', { expression: 'd6' });
    const characters = (await stream.until('roll')).filter(({ name }) => name === 'character');
    expect([characters.length, characters[0].data.id]).toEqual([MAX_FOLLOWED_CHARACTERS, kael]);
  });

  it('goes on with rolls while the state cannot be read, and then catches up', async () => {
    const stateFor = spyOn(table.service.states, 'stateFor');
    stateFor.and.rejectWith(new RequestError(429, BUSY.code, BUSY.message));
    const stream = await EventClient.open(overlay);
    gm.run(rolling('busy'));
    await gm.sync();
    expect((await stream.until('roll')).map(({ name }) => name)).toEqual(['ready', 'roll']);
    stateFor.and.callThrough();
    table.app.eventStreams.missed();
    expect((await stream.next('character')).id).toBe(kael);
  });

  it('reads as many changes for a roll and a hit after a long history as after a short one', async () => {
    const stream = await EventClient.open(gms);
    let changesRead = 0;
    for (const method of ['page', 'changesOf']) {
      const original = SqlCampaign.prototype[method];
      spyOn(SqlCampaign.prototype, method).and.callFake(async function (...args) {
        const changes = await original.apply(this, args);
        changesRead += changes.length;
        return changes;
      });
    }
    let hitPoints = 120;
    async function hit() {
      table.now += 100;
      await gms.post(path(wyrm, 'damage'), damage(1));
      hitPoints--;
      await stream.until('encounter', ({ combatants }) => combatants[1].hitPoints.current === hitPoints);
    }
    async function cost() {
      await hit();
      await hit();
      changesRead = 0;
      await gms.make('rolls', { expression: `d6 # ${hitPoints}` });
      await stream.rollsUntil(`${hitPoints}`);
      await hit();
      return changesRead;
    }
    for (let hits = 0; hits < 15; hits++) await hit();
    const early = await cost();
    for (let hits = 0; hits < 30; hits++) {
      await hit();
      ann.run(strikeRoll(loggedRollOf(ann.run(rolling(`old ${hits}`))[0]), true));
    }
    await ann.sync();
    expect([await cost(), early > 0]).toEqual([early, true]);
  });
});

describe('a server that is stopped', () => {
  it('tells its event streams, and has logged neither token nor ticket', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'tableside-'));
    let log = '';
    const logging = { logLevel: 'info', logTo: { write: (line) => (log += line) } };
    const server = await serve({ port: 0, host: '127.0.0.1', data: folder, appFiles: folder, ...logging });
    const post = async (url, options) => (await fetch(url, { method: 'POST', ...options })).json();
    const body = JSON.stringify({ name: 'Campaign', ruleset: 'd6', gmName: 'GM' });
    const { id, token } = await post(`${server.url}api/v1/campaigns`, { body });
    const events = `${server.url}api/v1/campaigns/${id}/events`;
    const { ticket } = await post(`${events}/tickets`, { headers: { authorization: `Bearer ${token}` } });
    const stream = await EventClient.at(`${events}?ticket=${ticket}`);
    await server.close();
    rmSync(folder, { recursive: true });
    expect((await stream.next('end')).code).toBe('shutting-down');
    expect(log).toContain(`${id}/events"`);
    for (const each of [token, ...ticket.split('.')]) expect(log).not.toContain(each);
  });
});
