import { Writable } from 'node:stream';
import { foundCampaign } from '../../src/domain/campaign/roster/campaign-commands.js';
import { campaignIdOf } from '../../src/domain/campaign/roster/ids.js';
import { removeMember } from '../../src/domain/campaign/roster/member-commands.js';
import { altered, Replica } from '../../src/domain/testing/replica.js';
import { CAMPAIGN, INVITE, refusedWith, rolling, secret, syncAll, TestTable } from '../testing/test-table.js';
import { BUDGETS } from './rate-limits.js';

describe('a server’s limits', () => {
  let table, gm;
  async function open(settings?) {
    table = await TestTable.open(':memory:', settings);
    ({ gm } = table);
  }
  const pull = (token, more = {}) =>
    table.app.inject({
      method: 'POST',
      url: `/sync/v1/campaigns/${CAMPAIGN}/pull`,
      payload: { cursors: [] },
      ...more,
      headers: { authorization: `Bearer ${secret(token)}`, ...more.headers },
    });
  async function countUntilRefused(request) {
    let count = 0;
    while ((await request(count)).statusCode !== 429) count++;
    return count;
  }
  afterEach(() => table.close());

  it('stop one device that asks too often, say for how long, and leave the others alone', async () => {
    await open({ rateFactor: 0.02 });
    await gm.sync();
    const ann = await table.join('Ann');
    await countUntilRefused(() => pull('Ann'));
    expect(Number((await pull('Ann')).headers['retry-after'])).toBeGreaterThan(0);
    ann.run(rolling('kept'));
    await expectAsync(ann.sync()).toBeRejectedWith(refusedWith('too-many-requests'));
    expect([ann.with('pending').length, (await pull('gm')).statusCode]).toEqual([1, 200]);
  });

  it('give a token one budget, however its scheme is spelt', async () => {
    await open({ rateFactor: 0.02 });
    await gm.sync();
    await countUntilRefused(() => pull('gm'));
    for (const scheme of ['bearer', 'BEARER', 'bEaReR'])
      expect((await pull('gm', { headers: { authorization: `${scheme} ${secret('gm')}` } })).statusCode).toBe(
        429,
      );
  });

  it('stop one address that makes up tokens, believing only a trusted proxy about addresses', async () => {
    await open({ rateFactor: 0.002, trustProxy: '10.0.0.1' });
    const from = (remoteAddress, client) => ({ remoteAddress, headers: { 'x-forwarded-for': client } });
    const count = await countUntilRefused((number) =>
      pull(`guess${number}`, from('10.0.0.9', `10.1.0.${number}`)),
    );
    expect(count).toBe(BUDGETS.address.max * 0.002);
    expect((await pull('a', from('10.0.0.1', '10.0.0.9'))).statusCode).toBe(429);
    expect((await pull('b', from('10.0.0.1', '10.0.0.8'))).statusCode).toBe(404);
  });

  it('are tighter for invites and for new campaigns', async () => {
    await open({ rateFactor: 0.02 });
    const asking = (method, url) => (number) =>
      table.app.inject({
        method,
        url,
        payload: {},
        headers: { authorization: `Bearer ${secret(`try${number}`)}` },
      });
    expect(await countUntilRefused(asking('POST', '/sync/v1/join'))).toBe(BUDGETS.invites.max * 0.02);
    expect(await countUntilRefused(asking('PUT', `/sync/v1/campaigns/${CAMPAIGN}`))).toBe(
      BUDGETS.campaigns.max * 0.02,
    );
  });

  it('let ten phones behind one address each bring a year of rolls', async () => {
    await open();
    await gm.sync();
    for (let number = 0; number < 10; number++) {
      const phone = await table.join(`Phone${number}`);
      const [roll] = phone.run(rolling('offline', 'private'));
      for (let copy = 1; copy < 1000; copy++) {
        const each = altered(roll, { stamp: roll.stamp + copy });
        phone.changes.set(each.id, each);
      }
      await phone.sync();
      expect(phone.with('pending')).toEqual([]);
    }
  });

  it('keep changes waiting in a full campaign, where someone can still be removed', async () => {
    await open({ maxCampaignSize: 4000 });
    await gm.sync();
    const [ann, bo] = [await table.join('Ann'), await table.join('Bo')];
    for (let count = 0; count < 9; count++) ann.run(rolling('roll'));
    expect(await ann.sync()).toEqual(refusedWith('campaign-full'));
    await gm.sync();
    gm.run(removeMember(bo.actor.id));
    await gm.sync();
    await expectAsync(bo.sync()).toBeRejectedWith(refusedWith('removed'));
    table.settings = {};
    await table.startServer();
    await syncAll(gm, ann);
    expect(gm.labels.length).toBe(9);
  });

  it('refuse a change that is nested a hundred thousand deep', async () => {
    await open();
    await gm.sync();
    const [roll] = gm.run(rolling('deep'));
    const nested = `{"deep":${'['.repeat(100_000)}${']'.repeat(100_000)}}`;
    const payload = JSON.stringify({ changes: [{ ...roll, payload: 'here' }] }).replace('"here"', nested);
    const reply = await pull('gm', {
      url: `/sync/v1/campaigns/${CAMPAIGN}/push`,
      payload,
      headers: { 'content-type': 'application/json' },
    });
    expect(reply.json().answers[0].error.code).toBe('change-too-large');
  });

  it('let only those who know the server’s key create a campaign, and ask nobody else for it', async () => {
    await open({ serverKey: 'sesame' });
    for (const [serverKey, words] of [
      [undefined, /only with its key/],
      ['guess', /not this server’s key/],
    ]) {
      gm.membership.serverKey = serverKey;
      gm.restart();
      for (let tries = 0; tries < 3; tries++) await expectAsync(gm.sync()).toBeRejectedWithError(words);
    }
    expect(gm.traffic.match(/"PUT"/g).length).toBe(2);
    gm.membership.serverKey = 'sesame';
    gm.restart();
    await gm.sync();
    await expectAsync(table.join('Ann')).toBeResolved();
  });

  it('keep one campaign’s token out of another', async () => {
    await open();
    await gm.sync();
    const other = new Replica(campaignIdOf(secret('key')), { id: 'stranger', role: 'gm' });
    const changes = other.run(
      foundCampaign({ name: 'Other', ruleset: 'd6', gmName: 'X', token: secret('x') }),
    );
    const [client, own] = [table.client(), { campaign: other.campaign, token: secret('x') }];
    await client.create(own, { ownerKey: secret('key'), changes });
    const here = { ...own, campaign: CAMPAIGN };
    for (const attempt of [
      () => client.pull(here, []),
      () => client.delete(here),
      () => client.link(here, 'gm'),
    ])
      await expectAsync(attempt()).toBeRejectedWith(refusedWith('unknown-device'));
    expect((await client.push(own, gm.foldable())).answers.map(({ status }) => status)).toEqual(
      Array(4).fill('refused'),
    );
  });

  it('write no token, key or invite to the log, however much is logged', async () => {
    let log = '';
    const stream = new Writable({ write: (text, _, done) => ((log += text), done()) });
    await open({ logger: { level: 'trace', stream } });
    await gm.sync();
    await table.link(await table.join('Ann'), gm.actor, 'never').catch(() => undefined);
    await pull('gm', { payload: `{"code": "${INVITE}`, headers: { 'content-type': 'application/json' } });
    spyOn(table.store, 'write').and.rejectWith(new Error('disk'));
    await table.join('Bo').catch(() => undefined);
    expect(log).toMatch(/sync\/v1\/join.*disk/s);
    expect(log).not.toContain('____');
  });

  it('answer a page from another origin, errors included', async () => {
    await open();
    const headers = {
      origin: 'https://elsewhere.example',
      'access-control-request-method': 'POST',
      'access-control-request-headers': 'authorization',
    };
    const replies = [await pull('gm', { method: 'OPTIONS', headers }), await pull('gm', { headers })];
    expect(
      replies.map(({ statusCode, headers }) => [statusCode, headers['access-control-allow-origin']]),
    ).toEqual([
      [204, '*'],
      [404, '*'],
    ]);
  });
});
