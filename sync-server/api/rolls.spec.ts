import { callForRoll } from '../../src/domain/campaign/rolls/call-commands.js';
import { loggedRollOf } from '../../src/domain/campaign/rolls/logged-roll.js';
import { strikeRoll } from '../../src/domain/campaign/rolls/strike-commands.js';
import { altered } from '../../src/domain/testing/replica.js';
import { openPostgresStore } from '../store/postgres-store.js';
import { SqlCampaign } from '../store/sql-campaign.js';
import { ApiClient, refusalOf } from '../testing/api-client.js';
import { describeWithPostgres } from '../testing/postgres.js';
import { CAMPAIGN, rolling, secret, TestTable } from '../testing/test-table.js';

function itKeepsALog(newStore) {
  let table, gm, ann, bo;

  beforeEach(async () => {
    table = await TestTable.open(await newStore());
    gm = await ApiClient.found(table);
    [ann, bo] = [await gm.invite('Ann'), await gm.invite('Bo')];
  });
  afterEach(() => table.close());

  async function wholeLog(client, limit) {
    const labels = [];
    for (let before = ''; before !== null;) {
      const { items, next } = (await client.get(`rolls?limit=${limit}${before && `&before=${before}`}`)).body;
      labels.push(...items.map(({ what }) => what));
      before = next;
    }
    return labels;
  }

  it('pages through what each member may see, newest first', async () => {
    const rollers = [
      [ann, 'public'],
      [ann, 'private'],
      [gm, 'private'],
      [bo, 'private'],
      [bo, 'public'],
      [gm, 'public'],
    ];
    const ids = [];
    for (const [index, [client, visibility]] of rollers.entries()) {
      table.now += 10;
      ids.push((await client.make('rolls', { expression: `d6 # r${index}`, visibility })).id);
    }
    expect([await wholeLog(gm, 3), await wholeLog(ann, 1), await wholeLog(bo, 50)].map(String)).toEqual([
      'r5,r4,r3,r2,r1,r0',
      'r5,r4,r1,r0',
      'r5,r4,r3,r0',
    ]);
    const stranger = await ApiClient.found(table);
    const unseen = [
      bo.get(`rolls/${ids[1]}`),
      bo.get(`rolls?before=${ids[2]}`),
      bo.get('rolls/none%00'),
      stranger.get(`rolls/${ids[0]}`),
    ];
    expect(
      new Set((await Promise.all(unseen)).map(({ status, body }) => JSON.stringify([status, body]))),
    ).toEqual(new Set(['[404,{"error":{"code":"not-found","message":"That roll is not in the log."}}]']));
  });

  it('skips and repeats nothing where rolls have one stamp', async () => {
    const device = table.gm;
    const [first] = device.run(rolling('0'));
    for (let index = 1; index < 30; index++) {
      const definition = { ...first.payload.definition, label: `${index}` };
      const twin = altered(first, {
        payload: { ...first.payload, definition },
        audience: index % 2 ? 'all' : 'gm',
      });
      device.changes.set(twin.id, twin);
    }
    await device.sync();
    expect((await wholeLog(new ApiClient(table, CAMPAIGN, secret('gm')), 4)).sort()).toEqual(device.labels);
  });

  it('rolls once for one Idempotency-Key, also when the retries overlap', async () => {
    const send = (client, key, expression = '10d100') =>
      client.post('rolls', { expression }, { 'idempotency-key': key });
    const answers = await Promise.all([1, 2, 3, 4].map(() => send(ann, 'a')));
    expect(answers.map(({ status, body }) => [status, body])).toEqual(Array(4).fill([201, answers[0].body]));
    expect(await refusalOf(send(ann, 'a', 'd6'))).toBe('409 idempotency-conflict');
    expect(await refusalOf(send(ann, 'b', 'nonsense'))).toBe('400 invalid-expression');
    await Promise.all([send(ann, 'b'), send(bo, 'a')]);
    expect((await gm.items('rolls')).length).toBe(3);
  });
}

describe('the API’s log on SQLite', () => itKeepsALog(() => ':memory:'));

describeWithPostgres('the API’s log on PostgreSQL', (postgres) =>
  itKeepsALog(async () => openPostgresStore(await postgres.newDatabase())),
);

describe('rolls over the API', () => {
  let table, gm, characterId;

  beforeEach(async () => {
    table = await TestTable.open();
    table.now = Date.UTC(2030, 0);
    gm = await ApiClient.found(table);
    characterId = (await gm.make('characters', { name: 'Kaelith Stormwarden' })).id;
  });
  afterEach(() => table.close());

  const skillWith = async (fields) =>
    (await gm.make('skills', { characterId, name: 'Stalking and Hiding', ...fields })).id;
  const openEnded = () => skillWith({ expression: 'd100!+85', fumbleRange: 5 });

  it('follow each Rolemaster roll type', async () => {
    const [initiative, percentile] = [
      await skillWith({ expression: '2d10+48' }),
      await skillWith({ expression: 'd100+4' }),
    ];
    const open = await openEnded();
    const cases = [
      [initiative, [7, 3], '7 +3 +48 = 58', []],
      [percentile, [97], '97 +4 = 101', []],
      [percentile, [2], '2 +4 = 6', []],
      [open, [50], '50 +85 = 135', []],
      [open, [97, 96, 12], '97 +96 +12 +85 = 290', ['open-ended-high']],
      [open, [5, 97, 10], '5 (05) -97 -10 +85 = -17', ['open-ended-low']],
    ];
    for (const [skillId, faces, breakdown, marks] of cases) {
      const { id, total, source } = await gm.make('rolls', { skillId, faces, visibility: 'public' });
      const { body } = await gm.get(`rolls/${id}`);
      expect([body.breakdown, body.marks, body.dice.map(({ face }) => face), body.skillId]).toEqual([
        breakdown,
        marks,
        faces,
        skillId,
      ]);
      expect([total, source]).toEqual([Number(breakdown.split('= ')[1]), 'entered']);
    }
  });

  it('are rolled by the server, with a bonus and a target', async () => {
    const skillId = await skillWith({ expression: '2d10+48' });
    const totals = new Set();
    for (let count = 0; count < 20; count++) {
      const { id, total, source, success } = await gm.make('rolls', {
        skillId,
        adjustments: { bonus: -8, target: 51 },
      });
      const { dice } = (await gm.get(`rolls/${id}`)).body;
      expect([source, total, success]).toEqual(['server', dice[0].face + dice[1].face + 40, total >= 51]);
      totals.add(total);
    }
    expect(totals.size).toBeGreaterThan(1);
  });

  it('name what is wrong, and log nothing', async () => {
    const skillId = await openEnded();
    const cases = [
      [{ skillId, faces: [97] }, 'too-few-faces'],
      [{ skillId, faces: [50, 1] }, 'too-many-faces'],
      [{ skillId, faces: [101] }, 'impossible-face'],
      [{ skillId, adjustments: { bonus: 0.5 } }, 'invalid-adjustment'],
      [{ expression: '9999999d6' }, 'expression-too-large'],
      [{ expression: '' }, 'invalid-expression'],
      [{ skillId, expression: 'd6' }, 'invalid-request'],
      [{ skillId, characterId }, 'invalid-request'],
      [{ skillId, visiblity: 'private' }, 'invalid-request'],
      [{}, 'invalid-request'],
      [undefined, 'invalid-request'],
    ];
    for (const [body, code] of cases)
      expect(await refusalOf(gm.post('rolls', body)))
        .withContext(JSON.stringify(body))
        .toBe(`400 ${code}`);
    expect(await refusalOf(gm.get('rolls?limit=201'))).toBe('400 invalid-request');
    expect((await gm.get('rolls')).body).toEqual({ items: [], next: null });
  });

  it('are private for a secret NPC unless asked otherwise', async () => {
    const npc = await gm.make('characters', { name: 'Spy', npc: true });
    const visibilityOf = async (body) => (await gm.make('rolls', { expression: 'd6', ...body })).visibility;
    expect([
      await visibilityOf({ characterId: npc.id }),
      await visibilityOf({ characterId: npc.id, visibility: 'public' }),
      await visibilityOf({ characterId }),
    ]).toEqual(['private', 'public', 'public']);
  });

  it('reach a device, answer its call as privately as it asked, and show its strike', async () => {
    const device = table.gm;
    await device.sync();
    const ann = await new ApiClient(table, CAMPAIGN, secret('gm')).invite('Ann');
    const owner = (await ann.make('characters', { name: 'Kael' })).id;
    const skillId = (await ann.make('skills', { characterId: owner, name: 'Hide', expression: 'd20+2' })).id;
    await device.sync();
    device.run(callForRoll('Hide', [owner], 'private'));
    await device.sync();
    const { id, visibility } = await ann.make('rolls', { skillId, faces: [11], visibility: 'public' });
    await device.sync();
    expect([visibility, device.state.list('call')[0].answers[0].total]).toEqual(['private', 13]);
    device.run(strikeRoll(loggedRollOf(device.changes.get(id)), true));
    await device.sync();
    expect((await ann.items('rolls'))[0].struck).toBeTrue();
  });

  it('read no more rows in a long log than in a short one', async () => {
    const device = table.gm;
    const api = new ApiClient(table, CAMPAIGN, secret('gm'));
    const [sample] = device.run(rolling('old'));
    await device.sync();
    const reads = ['page', 'changesOf', 'latestRolls'].map((name) =>
      spyOn(SqlCampaign.prototype, name).and.callThrough(),
    );
    const rowsAfterAdding = async (from, count) => {
      const copies = Array.from({ length: count }, (_, index) => altered(sample, { stamp: from + index }));
      await table.store.write(CAMPAIGN, (rows) => rows.append(copies));
      await api.get('rolls');
      for (const spy of reads) spy.calls.reset();
      await api.make('rolls', { expression: 'd6' });
      await api.get('rolls');
      return (
        await Promise.all(reads.flatMap((spy) => spy.calls.all().map(({ returnValue }) => returnValue)))
      ).flat().length;
    };
    const short = await rowsAfterAdding(0, 100);
    expect([short > 50, await rowsAfterAdding(10_000, 3000)]).toEqual([true, short]);
  });

  describe('keep to their budgets:', () => {
    it('a roster of 8 members and 12 characters, 4 kB', async () => {
      const players = await Promise.all(
        [1, 2, 3, 4, 5, 6, 7].map((number) => gm.invite(`Alexandra Rodríguez ${number}`)),
      );
      for (let index = 0; index < 11; index++)
        await players[index % 7].make('characters', { name: `Kaelith Stormwarden ${index}` });
      const { body, bytes } = await gm.get();
      expect([body.members.length, body.characters.length]).toEqual([8, 12]);
      expect(bytes).toBeLessThanOrEqual(4000);
    });

    it('a page of 50 open-ended rolls, 12 kB and no dice', async () => {
      const skillId = await openEnded();
      for (let count = 0; count < 51; count++)
        await gm.make('rolls', { skillId, faces: [97, 98, 40], visibility: 'private' });
      const { body, bytes } = await gm.get('rolls');
      expect([body.items.length, Object.keys(body.items[0]).join()]).toEqual([
        50,
        'id,at,who,what,total,marks,visibility,source',
      ]);
      expect(bytes).toBeLessThanOrEqual(12_000);
    });

    it('the answer to a five-die chain, 600 B, and its detail, 1.5 kB', async () => {
      const answer = await gm.post('rolls', { skillId: await openEnded(), faces: [3, 100, 99, 98, 40] });
      const detail = await gm.get(`rolls/${answer.body.id}`);
      expect(detail.body.dice.length).toBe(5);
      expect(answer.bytes).toBeLessThanOrEqual(600);
      expect(detail.bytes).toBeLessThanOrEqual(1500);
    });

    it('a typical roll on the sync wire, 900 B', async () => {
      const skillId = await openEnded();
      for (const faces of [[50], [97, 40]]) await gm.make('rolls', { skillId, faces });
      const pages = await table.client().pull(gm, [{ feed: 'rolls/all', low: 0, high: 0 }]);
      const sizes = pages
        .find(({ feed }) => feed === 'rolls/all')
        .changes.map((change) => Buffer.byteLength(JSON.stringify(change)));
      expect(sizes.length).toBe(2);
      expect(Math.max(...sizes)).toBeLessThanOrEqual(900);
    });
  });
});
