import { createSkill, editSkill } from '../../src/domain/campaign/sheet/sheet-commands.js';
import { skill } from '../../src/domain/testing/replica.js';
import { REFUSED, VALID } from '../../src/domain/testing/skill-cases.js';
import { ApiClient, refusalOf } from '../testing/api-client.js';
import { CAMPAIGN, secret, TestTable } from '../testing/test-table.js';

const JSON_TYPES = { expression: 'string', fumbleRange: 'number', allowFumble: 'boolean' };

describe('sheets over the API', () => {
  let table, gm, characterId;

  async function start(ruleset) {
    gm = await ApiClient.found(table, ruleset);
    characterId = (await gm.make('characters', { name: 'Kael' })).id;
  }

  beforeAll(async () => (table = await TestTable.open(':memory:', { rateFactor: 10 })));
  afterAll(() => table.close());

  async function define(path, { ruleset, allowNegativeModifiers, ...fields }) {
    const founding = await new ApiClient(table).post('/campaigns', { name: 'C', ruleset, gmName: 'GM' });
    if (founding.status !== 201) return founding;
    gm = new ApiClient(table, founding.body.id, founding.body.token);
    await gm.patch('', { allowNegativeModifiers });
    const { id } = await gm.make('characters', { name: 'Kael' });
    return gm.post(path, { characterId: id, name: 'Stealth', ...fields });
  }

  for (const path of ['skills', 'skill-groups']) {
    it(`takes every valid definition at ${path}`, async () => {
      for (const [input, expression, summary] of VALID) {
        const { status, body } = await define(path, input);
        expect([status, body.expression, body.summary]).toEqual([
          201,
          expression,
          summary ?? jasmine.any(String),
        ]);
      }
    });

    it(`refuses every invalid one at ${path} with the domain’s code, and stores nothing`, async () => {
      for (const [input, code] of REFUSED) {
        const isMistyped = Object.entries(JSON_TYPES).some(
          ([key, type]) => key in input && typeof input[key] !== type,
        );
        expect(await refusalOf(define(path, input)))
          .withContext(JSON.stringify(input))
          .toBe(`400 ${isMistyped ? 'invalid-request' : code}`);
        if (code !== 'unknown-ruleset') expect(await gm.items(path)).toEqual([]);
      }
    });
  }

  it('gives a new skill its group’s defaults, as far as they fit', async () => {
    await start('rolemaster');
    const group = await gm.make('skill-groups', {
      characterId,
      name: 'Combat',
      expression: 'd100!+10',
      fumbleRange: 3,
    });
    const summaryOf = async (fields) =>
      (await gm.make('skills', { characterId, groupId: group.id, name: 'Sword', ...fields })).summary;
    expect([
      await summaryOf({}),
      await summaryOf({ expression: 'd100!+85', fumbleRange: null }),
      await summaryOf({ fumbleRange: 0 }),
      await summaryOf({ expression: '2d10+4' }),
    ]).toEqual([
      'Open-ended percentile: OE 1d100+10, fumble <= 3',
      'Open-ended percentile: OE 1d100+85, fumble <= 3',
      'Open-ended percentile: OE 1d100+10, fumble <= 0',
      'Initiative: 2d10+4',
    ]);

    await gm.patch(`skill-groups/${group.id}`, { fumbleRange: 9 });
    expect((await gm.items('skills'))[0].fumbleRange).toBe(3);
    expect(await summaryOf({})).toContain('fumble <= 9');
    await gm.delete(`skill-groups/${group.id}`);
    expect((await gm.items('skills')).map(({ groupId }) => groupId)).toEqual(Array(5).fill(null));
  });

  it('has D6 defaults, and no Rolemaster field outside Rolemaster', async () => {
    await start('d6');
    const group = await gm.make('skill-groups', { characterId, name: 'Agility', allowFumble: false });
    const made = await gm.make('skills', {
      characterId,
      groupId: group.id,
      name: 'Dodge',
      expression: '4D+1',
      wildDice: 2,
    });
    expect(made).toEqual({
      ...{ id: made.id, characterId, groupId: group.id, name: 'Dodge', expression: '4D+1' },
      ...{
        wildDice: 2,
        allowFumble: false,
        rollType: jasmine.any(String),
        summary: '4D+1, 2 wild dice, no fumbles',
      },
    });
    expect(await refusalOf(gm.post('skills', { characterId, name: 'No dice' }))).toBe(
      '400 invalid-expression',
    );
  });

  it('patches only what is named, and drops an option that no longer fits', async () => {
    await start('rolemaster');
    const { id } = await gm.make('skills', {
      characterId,
      name: 'Sword',
      expression: 'd100!+5',
      fumbleRange: 4,
    });
    const patch = (body) => gm.patch(`skills/${id}`, body);
    expect((await patch({ name: ' Axe ' })).body).toEqual(
      jasmine.objectContaining({ name: 'Axe', fumbleRange: 4 }),
    );
    expect((await patch({ expression: 'd100!+6' })).body.summary).toContain('+6, fumble <= 4');
    expect('fumbleRange' in (await patch({ expression: 'd100+6' })).body).toBeFalse();
    expect([await refusalOf(patch({ expression: 'd100!' })), await refusalOf(patch({ name: ' ' }))]).toEqual([
      '400 invalid-fumble-range',
      '400 invalid-name',
    ]);
    expect((await patch({})).body).toEqual((await gm.get(`skills/${id}`)).body);
  });

  it('renames a skill whose house rule has been turned off', async () => {
    const { body } = await define('skills', {
      ruleset: 'dnd5e',
      expression: 'd20-1',
      allowNegativeModifiers: true,
    });
    await gm.patch('', { name: 'Stricter', allowNegativeModifiers: false });
    expect((await gm.patch(`skills/${body.id}`, { name: 'Hide' })).body.expression).toBe('1d20-1');
    expect((await gm.get()).body).toEqual(
      jasmine.objectContaining({ name: 'Stricter', allowNegativeModifiers: false }),
    );
  });

  it('takes a deleted character’s sheet away with it', async () => {
    await start('dnd5e');
    const other = await gm.make('characters', { name: 'Mira', starterSheet: true });
    const made = await gm.make('skills', { characterId, name: 'Hide', expression: 'd20' });
    expect(await gm.items(`skills?characterId=${characterId}`)).toEqual([made]);
    const declaresJson = { 'content-type': 'application/json' };
    expect((await gm.send('DELETE', `characters/${characterId}`, undefined, declaresJson)).status).toBe(204);
    expect(await gm.items('characters')).toEqual([other]);
    expect(new Set((await gm.items('skills')).map((each) => each.characterId))).toEqual(new Set([other.id]));
    const tries = [
      gm.get(`skills/${made.id}`),
      gm.patch(`skills/${made.id}`, {}),
      gm.post('rolls', { skillId: made.id }),
    ];
    expect(await Promise.all(tries.map(refusalOf))).toEqual(Array(3).fill('404 not-found'));
  });

  it('forbids a player another’s sheet, and answers a secret one like none', async () => {
    await start('dnd5e');
    const ann = await gm.invite('Ann');
    const npc = await gm.make('characters', { name: 'Spy', npc: true });
    const answersFor = async (owner, skillId) => {
      const tries = [
        ann.patch(`characters/${owner}`, { name: 'Mine' }),
        ann.delete(`characters/${owner}`),
        ann.post('skills', { characterId: owner, name: 'X', expression: 'd20' }),
        ann.post('skill-groups', { characterId: owner, name: 'X' }),
        ann.patch(`skills/${skillId}`, { name: 'X' }),
        ann.post('rolls', { skillId }),
        ann.post('rolls', { expression: 'd20', characterId: owner }),
      ];
      return (await Promise.all(tries)).map(({ status, body }) => [status, body.error]);
    };
    const skillOn = async (owner) =>
      (await gm.make('skills', { characterId: owner, name: 'Hide', expression: 'd20' })).id;
    expect((await answersFor(characterId, await skillOn(characterId))).map(([status]) => status)).toEqual(
      Array(7).fill(403),
    );
    const onSecret = await answersFor(npc.id, await skillOn(npc.id));
    expect(onSecret.map(([status]) => status)).toEqual(Array(7).fill(404));
    expect(onSecret).toEqual(await answersFor('none', 'none'));
    expect([(await ann.get()).body.characters.length, (await ann.items('skills')).length]).toEqual([1, 1]);
    const forGms = [ann.post('characters', { name: 'X', npc: true }), ann.patch('', { name: 'X' })];
    expect(await Promise.all(forGms.map(refusalOf))).toEqual(Array(2).fill('403 forbidden'));
  });

  it('merges with a device that edited another field while offline', async () => {
    const device = table.gm;
    await device.sync();
    const api = new ApiClient(table, CAMPAIGN, secret('gm'));
    const { id: owner } = await api.make('characters', { name: 'Kael' });
    await device.sync();
    const id = device.make(createSkill(owner, skill('Hide', 'd20+1')));
    await device.sync();
    await api.patch(`skills/${id}`, { expression: 'd20+7' });
    device.run(editSkill(id, { name: 'Sneak' }));
    await device.sync();
    const { name, formula } = device.state.get('skill', id);
    expect([name, formula.expression]).toEqual(['Sneak', '1d20+7']);
    expect((await api.get(`skills/${id}`)).body).toEqual(
      jasmine.objectContaining({ name, expression: '1d20+7' }),
    );
  });
});
