import { ApiClient, refusalOf } from '../testing/api-client.js';
import { TestTable } from '../testing/test-table.js';

describe('play over the API', () => {
  let table, gm, ann, characterId, state;

  async function start(ruleset) {
    table = await TestTable.open(':memory:', { rateFactor: 10 });
    gm = await ApiClient.found(table, ruleset);
    ann = await gm.invite('Ann');
    ({ id: characterId } = await ann.make('characters', { name: 'Kaelith Stormwarden' }));
    state = `characters/${characterId}/state`;
  }
  afterEach(() => table.close());

  it('has an attack with chips, a smite that costs a slot, and a rest', async () => {
    await start('dnd5e');
    expect((await gm.patch('', { edition: '2024', conditionsChangeRolls: true })).body).toEqual(
      jasmine.objectContaining({ edition: '2024', conditionsChangeRolls: true }),
    );
    const slots = await ann.make('resources', {
      characterId,
      name: 'First level spell slots',
      maximum: 3,
      refills: [{ when: 'long-rest', amount: 'all' }],
    });
    await ann.make('modifiers', { characterId, name: 'Bless', value: '1d4', kinds: ['attack'] });
    const details = {
      damage: [{ expression: '1d8+3', type: 'slashing' }],
      extras: [
        {
          name: 'Divine Smite, first level',
          expression: '2d8',
          type: 'radiant',
          cost: { resourceId: slots.id, amount: 1 },
        },
      ],
    };
    const skill = await ann.make('skills', {
      characterId,
      name: 'Longsword of the dawn',
      expression: '1d20+5',
      ...details,
    });
    expect(skill).toEqual(jasmine.objectContaining(details));
    await ann.patch(state, {
      maximum: 30,
      damage: 12,
      counters: { exhaustion: 1 },
      addConditions: ['Poisoned', 'Prone'],
      chips: { Poisoned: false, Prone: false },
    });

    const hit = await ann.make('rolls', {
      skillId: skill.id,
      modifiers: [{ name: 'Cover', value: '-2' }],
      faces: [20, 3],
    });
    expect(hit.breakdown).toBe('20 +5 -2 (Cover) +3 (Bless) -2 (Exhaustion) = 24');
    const dealt = await ann.post('rolls', {
      followUp: { rollId: hit.id, kind: 'damage', extras: [details.extras[0].name] },
      faces: [1, 2, 3, 4, 5, 6],
    });
    expect([dealt.body.total, dealt.body.followsId, dealt.body.damage]).toEqual([
      24,
      hit.id,
      [
        { type: 'slashing', amount: 6 },
        { type: 'radiant', amount: 18 },
      ],
    ]);
    expect(dealt.bytes).toBeLessThanOrEqual(800);
    expect((await ann.post(`resources/${slots.id}/spend`, { amount: 1 })).body.left).toBe(1);

    expect(
      (await gm.post('rests', { length: 'long', characterIds: [characterId], endConditions: ['prone'] }))
        .status,
    ).toBe(204);
    const { hitPoints, counters, conditions } = (await ann.get(state)).body;
    expect([hitPoints.current, counters, conditions, (await ann.items('resources'))[0].left]).toEqual([
      30,
      { exhaustion: 0 },
      [{ name: 'Poisoned' }],
      3,
    ]);
    expect((await ann.patch(`skills/${skill.id}`, { extras: null })).body.extras).toBeUndefined();
  });

  it('spends a Character Point after the roll, at two actions', async () => {
    await start('d6');
    await ann.make('resources', { characterId, name: 'Character Points', left: 2 });
    const { id: skillId } = await ann.make('skills', { characterId, name: 'Dodge', expression: '3D' });
    await ann.patch(state, { actions: 2 });
    const { id: rollId } = await ann.make('rolls', { skillId, adjustments: { target: 10 }, faces: [3, 4] });
    const { total, jointTotal, success } = await ann.make('rolls', {
      followUp: { rollId, kind: 'point' },
      faces: [3],
    });
    expect([total, jointTotal, success]).toEqual([3, 10, true]);
  });

  it('works out a sheet from scores, and says what it left out', async () => {
    await start('dnd5e');
    const scores = {
      Strength: 8,
      Dexterity: 10,
      Constitution: 10,
      Intelligence: 10,
      Wisdom: 10,
      Charisma: 10,
    };
    const { items } = (
      await ann.post(`characters/${characterId}/scores`, {
        level: 1,
        scores,
        proficiencies: { Athletics: 1 },
      })
    ).body;
    expect(items.filter(({ outcome }) => outcome === 'refused').map(({ name }) => name)).toEqual([
      'Strength save',
      'Strength',
    ]);
    expect((await ann.items('skills')).length).toBe(29);
  });

  it('refuses bad values and other people’s characters, and hides a secret one', async () => {
    await start('rolemaster');
    const bo = await gm.invite('Bo');
    const spy = await gm.make('characters', { name: 'Spy', npc: true });
    const secret = await gm.make('resources', { characterId: spy.id, name: 'Poison' });
    const refusals = [
      ann.post('modifiers', { characterId, name: 'Luck', value: '+1d4' }),
      ann.patch(state, { damage: 3, counters: { exhaustion: 1 } }),
      gm.patch('', { edition: '2024' }),
      bo.patch(state, { damage: 3 }),
      ann.get(`characters/${spy.id}/state`),
      ann.post(`resources/${secret.id}/spend`, { amount: 1 }),
    ];
    expect(await Promise.all(refusals.map(refusalOf))).toEqual([
      '400 invalid-modifier',
      '400 invalid-request',
      '400 invalid-edition',
      '403 forbidden',
      '404 not-found',
      '404 not-found',
    ]);
    expect([await ann.items('resources'), (await ann.get(state)).body.health]).toEqual([[], '']);
  });

  it('keeps ten modifiers and ten resources within 3 kB a list, and their state within 1.5 kB', async () => {
    await start('dnd5e');
    for (let count = 0; count < 10; count++) {
      const name = `A name of some length ${count}`;
      await ann.make('modifiers', { characterId, name, value: '+1d4', kinds: ['attack', 'save'] });
      await ann.make('resources', {
        characterId,
        name,
        maximum: 4,
        refills: [{ when: 'long-rest', amount: 'all' }],
      });
    }
    for (const [path, most] of [
      ['modifiers', 3000],
      ['resources', 3000],
      [state, 1500],
    ])
      expect((await ann.get(path)).bytes).toBeLessThanOrEqual(most);
  });
});
