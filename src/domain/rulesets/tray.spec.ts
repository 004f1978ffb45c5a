import { codeOf, valueOf } from '../testing/results.js';
import { defineSkill, parseDice, parseTray, readSkill } from './define.js';
import { dnd5e } from './dnd5e/dnd5e.js';
import { completeExpression } from './form.js';
import { rollWithFaces } from './real-dice.js';

describe('the tray', () => {
  for (const [text, faces, total, ruleset = 'dnd5e'] of [
    ['1d20cs>19+5', [14], 19],
    ['1d20r1=1+5', [14], 19],
    ['1d20r1=1+5', [1, 1], 6],
    ['2d6+3 crit', [4, 5, 1, 2], 15],
    ['1d6 critical hit', [4, 5], 9],
    ['1d20+2 Survival in the wild', [4], 6],
    ['1d20 disad', [4, 2], 2],
    ['1d20cs>=11+1d20cs>=11', [14, 14], 2],
    ['1d20cs<20+1', [14], 2],
    ['1d20cs>=15f1+2', [1], 1],
    ['d100 slash critical', [14], 14, 'rolemaster'],
    ['d100+45 oe, sword', [2, 10], 37, 'rolemaster'],
    ['-20 +45', [50], 75, 'rolemaster'],
    ['adv', [4, 17], 17],
    ['dis+5', [4, 17], 9],
    ['1d20 adv+d4', [4, 17, 2], 19],
    ['1d20 adv +5', [4, 17], 22],
    ['+5', [11], 16],
    ['-1 stealth', [11], 10],
    ['/r +5 adv', [11, 12], 17],
    ['1d8+3 slashing + 2d6 fire', [4, 1, 6], 14],
    ['10 (2d6 + 3)', [2, 5], 10],
    ['10 (2d6 + 3) slashing damage plus 3 (1d6) fire damage', [2, 5, 6], 16],
    ['1d20+5 vs 15', [10], 15],
    ['floor(8d6/2)', [1, 1, 1, 1, 1, 1, 1, 2], 4],
    ['3d6×10', [2, 3, 4], 90],
    ['2d6÷2', [2, 3], 2],
    ['2d6—1', [3, 4], 6],
    ['1 d6', [4], 4],
    ['5d6dl1dh1', [1, 2, 3, 4, 5], 9],
    ['1d20+3 keep watch', [4], 7],
    ['1d20+3 # t7 crit vs 2', [4], 7],
    ['d100+45 open ended', [98, 10], 153, 'rolemaster'],
    ['d100+45 OE', [2, 10], 37, 'rolemaster'],
    ['1W100+4', [50], 54, 'rolemaster'],
    ['d100oeh+10', [3], 13, 'rolemaster'],
    ['d100oeh+10', [97, 3], 110, 'rolemaster'],
    ['+45', [98, 10], 153, 'rolemaster'],
    ['4D+2 vs 15', [2, 2, 2, 2], 10, 'd6'],
  ])
    it(`reads ${text} as ${total} with ${faces}`, () => {
      const definition = valueOf(parseDice(text, ruleset));
      for (const each of [definition, JSON.parse(JSON.stringify(definition))])
        expect(valueOf(rollWithFaces(each, faces)).total).toBe(total);
    });

  for (const [text, ruleset = 'dnd5e'] of [
    ...[
      '2#1d20+4',
      '6 4d6k3',
      '6d10 t7',
      '6d10 tn7',
      '3d6 ie6',
      '2d8r!=5',
      '1d20+5 crit',
      '1d20>=15+2',
      '8d6 half',
      '8d6 x2',
    ].map((each) => [each]),
    ...[
      '4d6 drop lowest',
      '2d6 reroll ones',
      '3d6 exploding',
      '1d20 ea',
      '2 (2d6+3)',
      'floor(1d6/2*3)',
      'd100 open ended',
    ].map((each) => [each]),
    ...[
      '1d20>15+5 Athletics',
      '1d20+5 d4',
      '1d20+5 vs 15 + 2',
      '1d20+5 against 2 goblins',
      '8d6 fire DC 15',
      '1d20+5 to hit + 1d8 damage',
      '+2d6',
      '1d20 Disarm +5',
    ].map((each) => [each]),
    ...['3d6 ie', '3d6 exploded', '2d6 critical slashing', '8d6 half fire', '4d6 keep three', '2#adv'].map(
      (each) => [each],
    ),
    ['d100+45 not open ended', 'rolemaster'],
    ['4D crit', 'd6'],
    ['2d10 open ended', 'rolemaster'],
    ['d100oel', 'rolemaster'],
  ])
    it(`refuses ${text} in ${ruleset}`, () =>
      expect(codeOf(parseDice(text, ruleset))).toBe('invalid-expression'));

  it('offers both readings where rollers disagree, and rolls either', () => {
    for (const [text, readings] of [
      ['1d10x10+1', ['1d10*10+1', '1d10!10+1']],
      ['3d6kh2dl1', ['3d6dl1', '3d6dl2']],
      ['2d6r1<3', ['2d6ro<3', '2d6r1cs<3']],
    ]) {
      expect(parseDice(text).error.readings).toEqual(readings);
      expect(readings.map((each) => codeOf(parseDice(each)))).toEqual(['ok', 'ok']);
    }
  });

  it('goes on reading a saved skill whose spelling is now refused', () => {
    const saved = { ruleset: 'dnd5e', expression: '3d6kh2dl1' };
    expect(codeOf(defineSkill(saved))).toBe('invalid-expression');
    expect(valueOf(rollWithFaces(valueOf(readSkill(saved)), [2, 4, 5])).total).toBe(5);
  });

  it('takes a target, labels and a critical range from the words', () => {
    expect(
      ['1d20+5 vs 15', '1d20+5 DC15', '1d20+5 against AC 15 # orc'].map(
        (text) => valueOf(parseDice(text)).adjustments,
      ),
    ).toEqual(Array(3).fill({ target: 15 }));
    expect(valueOf(parseDice('1d8+3 slashing + 2d6 fire')).expression).toBe('1d8+3[slashing]+2d6[fire]');
    const { expression } = valueOf(parseDice('1d20cs>19+5', 'dnd5e'));
    const marks = [18, 19].map(
      (face) => valueOf(rollWithFaces(valueOf(parseDice(expression, 'dnd5e')), [face])).marks,
    );
    expect(marks).toEqual([[], ['crit']]);
  });

  it('repeats up to twenty times', () => {
    const read = (text) => valueOf(parseTray(text, 'dnd5e'));
    expect(
      ['6 4d6k3', '2#1d20+4', '/r 3 # d6', '3 d6']
        .map(read)
        .map(({ times, definition }) => `${times} ${definition.expression}`),
    ).toEqual(['6 4d6kh3', '2 1d20+4', '3 1d6', '1 3d6']);
    expect(['21 1d6', '0#1d6'].map((text) => codeOf(parseTray(text)))).toEqual([
      'invalid-expression',
      'invalid-expression',
    ]);
  });
});

describe('a bare bonus in a form', () => {
  for (const [before, after] of [
    ['1d8+3[slashing]', '1d8+4[slashing]'],
    ['1d8+3+2d6', '1d8+4+2d6'],
    ['1d20+2-1d4+3', '1d20+4-1d4'],
    ['3+1d6', '4+1d6'],
    ['1d8[a+1]', '1d8[a+1]+4'],
    ['(1d8+3+1)*2', '(1d8+3+1)*2+4'],
    ['1d20cs>=19-1', '1d20cs>=19+4'],
  ])
    it(`turns ${before} into ${after}`, () => expect(completeExpression(dnd5e, '4', before)).toBe(after));
});
