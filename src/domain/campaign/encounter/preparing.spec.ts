import { dnd5e } from '../../rulesets/dnd5e/dnd5e.js';
import { action, dice, TestBattle, WYRM } from '../../testing/battle.js';
import { codeOf } from '../../testing/results.js';
import { createCreature, editCreature } from '../bestiary/creature-commands.js';
import { setLevel } from '../sheet/character-commands.js';
import { addMonsters, dismissCombatant } from './commands/combatants.js';
import { duplicateEncounter } from './commands/duplicate.js';
import { endEncounter } from './commands/encounter.js';
import { enterInitiative } from './commands/initiative.js';
import { abilitiesIn } from './queries/combatant-actions.js';
import { ratingOf } from './queries/rating.js';

describe('a creature’s stat block', () => {
  let battle, id;
  const creature = (device = battle.gm) => device.state.get('creature', id);

  beforeEach(() => {
    battle = new TestBattle('Ann');
    id = battle.add(WYRM);
  });

  it('has signed saves and actions, whatever the house rule', () => {
    battle.gm.run(
      editCreature(id, { actions: [action('Nip', { roll: '-1', damage: [dice('1d4-1', ' Piercing')] })] }),
    );
    expect(creature().actions).toEqual([
      action('Nip', { roll: '1d20-1', damage: [dice('1d4-1', 'piercing')] }),
    ]);
    const rolls = abilitiesIn(battle.gm.state, battle.encounter(), battle.place('Wyrm'));
    expect(
      rolls.slice(0, 4).map(({ check, save }) => [check?.formula.expression, save.formula.expression]),
    ).toEqual([
      ['1d20+6', '1d20+6'],
      ['1d20-1', '1d20-1'],
      ['1d20+5', '1d20+9'],
      [undefined, '1d20+0'],
    ]);
  });

  it('keeps the edits that two GMs make to different actions and figures, and a renamed action’s place', () => {
    const { actions } = creature();
    battle.gm.run(
      editCreature(id, { speed: '40 ft.', actions: actions.with(0, { ...actions[0], name: 'Maw' }) }),
    );
    battle.tablet.run(
      editCreature(id, { challenge: '11', actions: [...actions.slice(0, 3), action('Tail', {})] }),
    );
    battle.sync();
    expect(creature().actions.map(({ name }) => name)).toEqual(['Maw', 'Breath', 'Wings', 'Tail']);
    expect([creature().speed, creature().challenge]).toEqual(['40 ft.', '11']);
  });

  it('writes nothing for an edit that changes nothing', () => {
    expect(battle.gm.run(editCreature(id, { ...WYRM, senses: '' }))).toEqual([]);
  });

  for (const [input, field] of [
    [{ abilities: { Strength: 31 } }, 'abilities.Strength'],
    [{ saves: { Luck: 1 } }, 'saves'],
    [{ speed: 'x'.repeat(301) }, 'speed'],
    [{ actions: [action('A', {}), action('a', {})] }, 'actions.1.name'],
    [{ actions: [action('A', { roll: '1d' })] }, 'actions.0.roll'],
    [{ actions: [action('A', { damage: [dice('1d6'), dice('x')] })] }, 'actions.0.damage.1.expression'],
    [{ actions: [action('A', { uses: { count: 0, per: 'day' } })] }, 'actions.0.uses'],
  ])
    it(`refuses a wrong ${field}`, () =>
      expect(battle.gm.attempt(editCreature(id, input)).error.field).toBe(field));

  it('holds at most 60 actions and traits', () => {
    const actions = Array.from({ length: 61 }, (_, index) => action(`Action ${index}`, {}));
    expect(codeOf(battle.gm.attempt(createCreature({ name: 'Hydra', actions })))).toBe('limit-reached');
  });
});

describe('the rating of an encounter', () => {
  const rate = (challenges, levels, edition) => {
    const { experience, adjusted, difficulty } = dnd5e.fight.rateEncounter(challenges, levels, edition);
    return [experience, adjusted, difficulty];
  };

  it('multiplies by the number of creatures and the size of the party in 2014', () => {
    const foes = ['1', '1/2', '1/2', '0.5'];
    expect(rate(foes, [3, 3, 3, 2], '2014')).toEqual([500, 1000, 'Hard']);
    expect(rate(foes, [3, 3], '2014')).toEqual([500, 1250, 'Deadly']);
    expect(rate(['1'], [3, 3, 3, 3, 3, 3], '2014')).toEqual([200, 100, 'Trivial']);
  });

  it('goes by the budget in 2024', () => {
    expect(['1', '2', '3'].map((challenge) => rate([challenge], [1, 1, 1, 2], '2024')[2])).toEqual([
      'Low',
      'High',
      'Above high',
    ]);
    expect(rate(['30', '17', '0'], [20], '2024')[0]).toBe(173_010);
  });

  it('asks for the levels that it does not know, and counts the creatures that have no rating', () => {
    const battle = new TestBattle('Ann Bo Lair');
    battle.add(WYRM);
    battle.gm.run(addMonsters(battle.id, { name: 'Thug', hitPoints: 9 }));
    battle.gm.run(setLevel(battle.idOf('Bo'), 9));
    const { party, experience, unrated } = ratingOf(battle.gm.state, battle.encounter());
    expect([party.map(({ level }) => level), experience, unrated]).toEqual([[undefined, 9], 5900, 1]);
    expect(codeOf(battle.gm.attempt(setLevel(battle.idOf('Ann'), 21)))).toBe('invalid-number');
  });
});

describe('a duplicate of an encounter', () => {
  it('is a secret, with everyone unhurt, the fallen back, and the same numbers', () => {
    const battle = new TestBattle('>Ann20');
    battle.add(WYRM, { count: 3, sharedInitiative: true });
    battle.use('Wyrm 1', 'Breath', []);
    battle.affect('Wyrm 1', { op: 'damage', amount: 5 });
    battle.affect('Wyrm 3', { op: 'damage', amount: 120 });
    for (const label of ['Wyrm 2', 'Wyrm 3']) battle.gm.run(dismissCombatant(battle.id, battle.idOf(label)));
    battle.gm.run(endEncounter(battle.id));
    const changes = battle.gm.run(duplicateEncounter(battle.id, 'Again'));
    battle.id = changes[0].entity;
    expect(new Set(changes.map(({ audience }) => audience))).toEqual(new Set(['gm']));
    expect(battle.shown()).toBe('Ann ?Wyrm 1 ?Wyrm 3 @1');
    expect([
      battle.hitPoints('Wyrm 1'),
      battle.place('Wyrm 3').defence,
      battle.action('Wyrm 1', 'Breath').use.left,
    ]).toEqual([120, '18 (scales)', 1]);
    battle.gm.run(enterInitiative(battle.id, battle.idOf('Wyrm 1'), 7));
    expect(battle.place('Wyrm 3').initiative).toBe(7);
  });
});
