import { codeOf, valueOf } from '../testing/results.js';
import { REFUSED, VALID } from '../testing/skill-cases.js';
import { defineSkill, parseDice } from './define.js';

describe('defineSkill', () => {
  for (const [input, expression, summary] of VALID) {
    it(`reads ${JSON.stringify(input)}`, () => {
      expect(valueOf(defineSkill(input))).toEqual(
        jasmine.objectContaining({ expression, ...(summary && { summary }) }),
      );
      expect(valueOf(defineSkill({ ...input, expression })).expression).toBe(expression);
    });
  }

  for (const [input, code] of REFUSED) {
    it(`refuses ${JSON.stringify(input).slice(0, 100)}`, () => {
      expect(codeOf(defineSkill(input))).toBe(code);
    });
  }

  it('derives the roll type and modifier, and fills in defaults', () => {
    expect(valueOf(defineSkill({ ruleset: 'd6', expression: '4D+2' }))).toEqual(
      jasmine.objectContaining({
        rollType: 'pool',
        modifier: 2,
        options: { wildDice: 1, allowFumble: true },
      }),
    );
  });

  it('names the field at fault', () => {
    expect(defineSkill({ ruleset: 'd6', expression: '2D', wildDice: 3 }).error.field).toBe('wildDice');
    expect(defineSkill({ ruleset: 'd6', expression: 'two' }).error.field).toBe('expression');
  });
});

describe('the tray follows its campaign', () => {
  const READINGS = [
    ['rolemaster', 'd100!', 'Open-ended percentile: OE 1d100+0, fumble <= 5'],
    [
      'rolemaster',
      '/r 20 + d100oe - 5 climb',
      'Open-ended percentile: OE 1d100+15, fumble <= 5, labelled “climb”',
    ],
    ['rolemaster', 'OE 1d100+48', 'Open-ended percentile: OE 1d100+48, fumble <= 5'],
    ['rolemaster', '2d10+3', 'Initiative: 2d10+3'],
    ['rolemaster', '3d10+3', '3d10+3'],
    ['rolemaster', '50-d100', '50-1d100'],
    ['dnd5e', 'd100!', '1d100! (explode on 100)'],
    [undefined, 'd100!', '1d100! (explode on 100)'],
    ['d6', '4D+2', '4D+2, 1 wild die'],
    ['d6', '4d6+2', '4D+2, 1 wild die'],
    ['d6', '4D+1D-2D-1 # at 3D range', '3D-1, 1 wild die, labelled “at 3D range”'],
    ['d6', '4d6-1d6', '4d6-1d6'],
    ['d6', '4d6kh3', '4d6kh3 (keep the highest 3)'],
    ['d6', '1d20[3D]', '1d20[3D]'],
    ['d6', '7', '7'],
  ];
  for (const [ruleset, text, summary] of READINGS) {
    it(`${ruleset}: ${text}`, () => expect(valueOf(parseDice(text, ruleset)).summary).toBe(summary));
  }

  for (const [ruleset, text] of [
    ['rolemaster', 'd100!+1d6'],
    ['rolemaster', '2d100!'],
    ['rolemaster', 'd100!85'],
    ['rolemaster', 'd100!!+5'],
    ['d6', '4D+1d4'],
    ['d6', '2D-2D'],
    ['d6', '60D'],
    ['dnd5e', '4D+2'],
  ]) {
    it(`${ruleset}: ${text} does not roll as something else`, () =>
      expect(codeOf(parseDice(text, ruleset))).toBe('invalid-expression'));
  }

  it('refuses an unknown ruleset', () => expect(codeOf(parseDice('d6', 'gurps'))).toBe('unknown-ruleset'));
});
