import { codeOf, valueOf } from '../testing/results.js';
import { defineSkill, parseDice } from './define.js';

const VALID = [
  [{ ruleset: 'rolemaster', expression: '2d10+15' }, '2d10+15', 'Initiative: 2d10+15'],
  [{ ruleset: 'rolemaster', expression: '1d100+48' }, 'd100+48', 'Percentile: 1d100+48'],
  [
    { ruleset: 'rolemaster', expression: 'd100!+48', fumbleRange: 5 },
    'd100!+48',
    'Open-ended percentile: OE 1d100+48, fumble <= 5',
  ],
  [{ ruleset: 'rolemaster', expression: ' D100! − 15 ', fumbleRange: 95 }, 'd100!-15'],
  [{ ruleset: 'rolemaster', expression: 'd100!', fumbleRange: 0 }, 'd100!+0'],
  [{ ruleset: 'rolemaster', expression: '2d10-15' }, '2d10-15'],
  [{ ruleset: 'd6', expression: '4d6+2' }, '4D+2'],
  [{ ruleset: 'dnd5e', expression: 'D20 + 5' }, '1d20+5'],
  [{ ruleset: 'dnd5e', expression: '1d20-1', allowNegativeModifiers: true }, '1d20-1'],
  [{ ruleset: 'rolemaster', expression: 'd%-20' }, 'd100-20'],
  [{ ruleset: 'rolemaster', expression: 'd100oe+3', fumbleRange: 5 }, 'd100!+3'],
  [
    { ruleset: 'rolemaster', expression: 'OE 1d100+48', fumbleRange: 2 },
    'd100!+48',
    'Open-ended percentile: OE 1d100+48, fumble <= 2',
  ],
  [{ ruleset: 'rolemaster', expression: '2 D 10 +-4' }, '2d10-4'],
  [{ ruleset: 'rolemaster', expression: 'd100-0', fumbleRange: null }, 'd100+0'],
  [{ ruleset: 'rolemaster', expression: 'd100-1000' }, 'd100-1000'],
  [{ ruleset: 'd6', expression: '3d+0' }, '3D', '3D, 1 wild die'],
  [{ ruleset: 'd6', expression: 'd6', wildDice: 0 }, '1D', '1D, no wild dice'],
  [
    { ruleset: 'd6', expression: '5D + 4', wildDice: 2, allowFumble: false },
    '5D+4',
    '5D+4, 2 wild dice, no fumbles',
  ],
  [{ ruleset: 'd6', expression: '50D−1', allowNegativeModifiers: true }, '50D-1'],
  [{ ruleset: 'dnd5e', expression: '1d20-1d4' }, '1d20-1d4'],
  [{ ruleset: 'dnd5e', expression: '1d20+3-2' }, '1d20+3-2'],
  [{ ruleset: 'dnd5e', expression: '60/1d6' }, '60/1d6'],
];

const REFUSED = [
  [{ ruleset: 'rolemaster', expression: 'd100!+48' }, 'invalid-fumble-range'],
  [{ ruleset: 'rolemaster', expression: 'd100!+48', fumbleRange: 96 }, 'invalid-fumble-range'],
  [{ ruleset: 'rolemaster', expression: 'd100!+48', fumbleRange: -1 }, 'invalid-fumble-range'],
  [{ ruleset: 'rolemaster', expression: 'd100!+48', fumbleRange: 2.5 }, 'invalid-fumble-range'],
  [{ ruleset: 'rolemaster', expression: 'd100+4', fumbleRange: 5 }, 'option-not-allowed'],
  [{ ruleset: 'rolemaster', expression: '2d10+4', wildDice: 1 }, 'option-not-allowed'],
  [{ ruleset: 'rolemaster', expression: '3d10+4' }, 'invalid-expression'],
  [{ ruleset: 'rolemaster', expression: 'd100+1.5' }, 'invalid-expression'],
  [{ ruleset: 'd6', expression: '4D-1' }, 'negative-modifier'],
  [{ ruleset: 'dnd5e', expression: '1d20-1' }, 'negative-modifier'],
  [{ ruleset: 'dnd5e', expression: '1d20+1', fumbleRange: 5 }, 'option-not-allowed'],
  [{ ruleset: 'd6', expression: '2D', wildDice: 3 }, 'invalid-wild-dice'],
  [{ ruleset: 'gurps', expression: '3d6' }, 'unknown-ruleset'],
  [{ ruleset: 'rolemaster', expression: '2d10!+4' }, 'invalid-expression'],
  [{ ruleset: 'rolemaster', expression: 'd100+4 8' }, 'invalid-expression'],
  [{ ruleset: 'rolemaster', expression: 'd100+1001' }, 'invalid-expression'],
  [{ ruleset: 'rolemaster', expression: 'd100!', fumbleRange: '5' }, 'invalid-fumble-range'],
  [{ ruleset: 'rolemaster', expression: 'd100', allowFumble: false }, 'option-not-allowed'],
  [{ ruleset: 'd6', expression: '4D', fumbleRange: 0 }, 'option-not-allowed'],
  [{ ruleset: 'd6', expression: '0D' }, 'invalid-expression'],
  [{ ruleset: 'd6', expression: '51D' }, 'invalid-expression'],
  [{ ruleset: 'd6', expression: '4d8' }, 'invalid-expression'],
  [{ ruleset: 'd6', expression: '4D', wildDice: -1 }, 'invalid-wild-dice'],
  [{ ruleset: 'd6', expression: '4D', allowFumble: 'yes' }, 'invalid-option'],
  [{ ruleset: 'dnd5e', expression: '1d20', wildDice: 1 }, 'option-not-allowed'],
  [{ ruleset: 'dnd5e', expression: '1d20+2-3' }, 'negative-modifier'],
  [{ ruleset: 'dnd5e', expression: '-(1-1d20)' }, 'negative-modifier'],
  [{ ruleset: 'dnd5e', expression: '(1d6-1)*2' }, 'negative-modifier'],
  [{ ruleset: 'dnd5e', expression: '1d20-1001', allowNegativeModifiers: true }, 'invalid-expression'],
  [{ ruleset: 'dnd5e', expression: '  ' }, 'invalid-expression'],
  [{ ruleset: 'dnd5e', expression: 20 }, 'invalid-expression'],
  [{ ruleset: 'd6', expression: ' '.repeat(200) + '4D' }, 'expression-too-large'],
];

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
