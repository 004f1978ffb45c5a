import { merge, seatTable } from '../../testing/replica.js';
import { codeOf, valueOf } from '../../testing/results.js';
import { callForRoll } from '../rolls/call-commands.js';
import { calledBy, currentCall } from '../rolls/call-queries.js';
import { setRules } from '../roster/campaign-commands.js';
import { createCharacter } from '../sheet/character-commands.js';
import { deleteFromSheet, editFormulas, editGroup, editSkill } from '../sheet/sheet-commands.js';
import { sheetOf } from '../sheet/sheet-queries.js';
import { buildCharacter, planBuild } from './build-character.js';
import { rowsFromText, planRows, saveRows } from './skill-rows.js';

let gm, ann, id;
function start(ruleset, choices = {}) {
  ({ gm, ann } = seatTable(ruleset));
  id = ann.make(createCharacter('Ann', choices));
}
const find = (name, kind = 'skill') => ann.state.list(kind).find((each) => each.name === name);
const rolls = (...names) => names.map((name) => find(name)?.formula.expression);
const formula = (expression) => ({ expression, options: {} });

describe('a 5e sheet from scores', () => {
  const BARD = {
    level: 4,
    scores: { Strength: 8, Dexterity: 14, Constitution: 13, Intelligence: 10, Wisdom: 11, Charisma: 18 },
    proficiencies: { Persuasion: 2, Stealth: 1, 'Charisma save': 1 },
    jackOfAllTrades: true,
  };
  const rule = (rules) => {
    gm.run(setRules(rules));
    merge(gm, ann);
  };
  const withOutcome = (build, wanted) =>
    valueOf(planBuild(ann.state, id, build)).flatMap(({ name, outcome }) => (outcome === wanted ? name : []));

  it('has proficiency, expertise and Jack of All Trades by the edition, on a starter sheet too', () => {
    start('dnd5e', { starterSheet: true });
    rule({ allowNegativeModifiers: true });
    ann.run(buildCharacter(id, BARD));
    const names = [
      'Persuasion',
      'Stealth',
      'Arcana',
      'Initiative',
      'Wisdom',
      'Charisma save',
      'Strength save',
    ];
    expect(rolls(...names)).toEqual([8, 4, 1, 3, 1, 6].map((bonus) => `1d20+${bonus}`).concat('1d20-1'));
    expect(ann.state.list('skill').length).toBe(32);
    rule({ edition: '2024' });
    ann.run(buildCharacter(id, BARD));
    expect(rolls('Arcana', 'Initiative', 'Wisdom')).toEqual(['1d20+1', '1d20+2', '1d20+0']);
  });

  it('keeps the scores and the other rolls of a player who is refused a negative one', () => {
    start('dnd5e');
    ann.run(buildCharacter(id, BARD));
    const { build } = ann.state.get('character', id);
    expect([build, rolls('Strength save', 'Athletics'), withOutcome(build, 'refused')]).toEqual([
      BARD,
      [undefined, '1d20+0'],
      ['Strength save'],
    ]);
    rule({ allowNegativeModifiers: true });
    expect(withOutcome(build, 'new')).toEqual(['Strength save']);
  });

  it('keeps what was edited, renamed or deleted by hand at the next level', () => {
    start('dnd5e');
    ann.run(buildCharacter(id, BARD));
    ann.run(editSkill(find('Stealth').id, { formula: formula('1d20+9') }));
    ann.run(editSkill(find('Persuasion').id, { name: 'Charm' }));
    ann.run(deleteFromSheet('skill', find('Arcana').id));
    const next = { ...BARD, level: 5 };
    expect([withOutcome(next, 'changed'), withOutcome(next, 'kept'), withOutcome(next, 'new')]).toEqual([
      ['Persuasion', 'Charisma save'],
      ['Stealth'],
      [],
    ]);
    ann.run(buildCharacter(id, next));
    expect(rolls('Charm', 'Stealth', 'Arcana')).toEqual(['1d20+10', '1d20+9', undefined]);
    ann.run(buildCharacter(id, next, new Set(['Stealth'])));
    expect(rolls('Stealth')).toEqual(['1d20+5']);
    expect(ann.attempt(buildCharacter(id, { ...BARD, level: 21 })).error.field).toBe('level');
  });
});

describe('a D6 attribute', () => {
  it('leaves a skill that another device has trained meanwhile, and an untrained skill’s options', () => {
    start('d6', { starterSheet: true });
    ann.run(editSkill(find('Sneak').id, { formula: { expression: '2D', options: { wildDice: 0 } } }));
    merge(gm, ann);
    ann.run(editSkill(find('Dodge').id, { formula: formula('6D') }));
    gm.now += 1000;
    gm.run(editGroup(find('Agility', 'skillGroup').id, { formula: formula('3D+1') }));
    merge(gm, ann);
    expect([...rolls('Dodge', 'Sneak'), find('Sneak').formula.options.wildDice]).toEqual(['6D', '3D+1', 0]);
  });

  it('is rolled by its untrained skills, and in answer to a call for a skill that is missing', () => {
    start('d6', { starterSheet: true });
    const agility = find('Agility', 'skillGroup').id;
    ann.run(
      editFormulas(
        new Map([
          [agility, formula('3D+1')],
          [find('Dodge').id, formula('5D')],
        ]),
      ),
    );
    expect(rolls('Sneak', 'Dodge', 'Search')).toEqual(['3D+1', '5D', '2D']);
    ann.run(editGroup(agility, { formula: formula('4D') }));
    expect(rolls('Sneak', 'Dodge')).toEqual(['4D', '5D']);
    ann.run(deleteFromSheet('skill', find('Sneak').id));
    merge(gm, ann);
    gm.run(callForRoll('sneak', [id], 'public'));
    expect(calledBy(gm.state, currentCall(gm.state))[0].skill.formula.expression).toBe('4D');
  });
});

describe('a pasted list of skills', () => {
  const paste = (text) => valueOf(rowsFromText(text));

  it('becomes groups and skills, and pasting again updates them', () => {
    start('rolemaster');
    ann.run(
      saveRows(
        id,
        paste(
          'Initiative +6\r\n\r\nWeapons:\n- 2-Handed Sword\t88\nBow: −5\nLore:\nSpell list 2 = 40, Herbs (12), Luck d100+3',
        ),
      ),
    );
    ann.run(saveRows(id, paste('bow 15')));
    const sheet = sheetOf(ann.state, id).map(
      ({ group, skills }) =>
        `${group?.name}: ${skills.map(({ name, formula }) => `${name} ${formula.expression}`)}`,
    );
    expect(sheet).toEqual([
      'undefined: Initiative 2d10+6',
      'Weapons: 2-Handed Sword d100!+88,Bow d100!+15',
      'Lore: Spell list 2 d100!+40,Herbs d100!+12,Luck d100+3',
    ]);
  });

  it('takes a spaced dash as a separator, and does not guess between two numbers', () => {
    const rows = paste(
      'Climbing – 45\nSwim - -15\nShield 45,Axe 30\nBow 45 + 10\nPerception 45 -10\nHide 45 (ranks 5)',
    );
    expect(rows.map(({ roll }) => roll)).toEqual(['45', '-15', '45', '30', '', '', '']);
  });

  it('says what is wrong with each row, and saves none', () => {
    start('rolemaster');
    const rows = paste('Swim\nRide 2000\nHide 5\nhide 6');
    expect(planRows(ann.state, id, rows).map((row) => row.error?.field)).toEqual([
      'roll',
      'roll',
      undefined,
      'name',
    ]);
    expect([codeOf(ann.attempt(saveRows(id, rows))), codeOf(rowsFromText('A 1\n'.repeat(301)))]).toEqual([
      'invalid-expression',
      'limit-reached',
    ]);
  });
});
