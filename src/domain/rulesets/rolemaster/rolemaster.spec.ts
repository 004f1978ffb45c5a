import { valueOf } from '../../testing/results.js';
import { parseDice } from '../define.js';
import { completeExpression, expressionAs, optionFieldsOf, optionsFor, rollTypeOf } from '../form.js';
import { rollWithFaces } from '../real-dice.js';
import { describeDie, rollWith } from '../roll.js';
import { rolemaster } from './rolemaster.js';

const rolled = (text, faces) => valueOf(rollWithFaces(valueOf(parseDice(text, 'rolemaster')), faces));
const roles = ({ dice }) => dice.map(({ sequence, phase, contribution }) => [sequence, phase, contribution]);

describe('Rolemaster', () => {
  it('records the place, phase and contribution of each die in a high roll', () => {
    const roll = rolled('d100!+85', [97, 96, 12]);
    expect(roles(roll)).toEqual([
      [0, 'initial', 97],
      [1, 'open-ended-high', 96],
      [2, 'open-ended-high', 12],
    ]);
    expect(roll.marks).toEqual(['open-ended-high']);
    expect(roll.dice.map((die) => describeDie(die, 'rolemaster'))).toEqual([
      'First roll. At 96 or more, the next roll is added.',
      'Added by the open-ended roll. At 96 or more the chain goes on.',
      'Added by the open-ended roll.',
    ]);
  });

  it('counts the first die of a low roll and subtracts the chain', () => {
    const roll = rolled('d100!+15', [3, 97, 44]);
    expect(roles(roll)).toEqual([
      [0, 'initial', 3],
      [1, 'open-ended-low-subtract', -97],
      [2, 'open-ended-low-subtract', -44],
    ]);
    expect(roll.marks).toEqual(['open-ended-low']);
    expect(describeDie(roll.dice[0], 'rolemaster')).toContain('the next roll is subtracted');
    expect(describeDie(roll.dice[2], 'rolemaster')).toBe('Subtracted by the open-ended roll.');
  });

  it('leaves a plain percentile plain at both ends', () => {
    for (const face of [1, 100]) {
      expect(rolled('d100', [face])).toEqual({
        total: face,
        breakdown: `${face} = ${face}`,
        marks: [],
        dice: [{ sides: 100, face, sequence: 0, phase: 'initial', contribution: face }],
      });
    }
  });

  it('stops an endless chain', () => {
    const roll = rollWith(valueOf(parseDice('d100!', 'rolemaster')), () => 100);
    expect([roll.total, roll.marks]).toEqual([10_100, ['open-ended-high', 'chain-stopped']]);
  });

  it('keeps the roll type and the expression of a form in step', () => {
    const [initiative, , openEnded] = rolemaster.rollTypes;
    expect(['2d10', 'd100-', 'd100!+8', 'd10'].map((text) => rollTypeOf(rolemaster, text))).toEqual([
      'initiative',
      'percentile',
      'open-ended',
      undefined,
    ]);
    expect(expressionAs(rolemaster, initiative, 'd100!-15')).toBe('2d10-15');
    expect(expressionAs(rolemaster, openEnded, '')).toBe('d100!+');
    expect(expressionAs(rolemaster, initiative, '85')).toBe('2d10+85');
    expect(['85', ' −5', 'd100+', 'd100+4+'].map((text) => completeExpression(rolemaster, text))).toEqual([
      'd100!+85',
      'd100!-5',
      'd100',
      'd100+4+',
    ]);
    expect(completeExpression(rolemaster, '12', '2d10-3')).toBe('2d10+12');
    expect([optionsFor(rolemaster, 'd100!', {}), optionsFor(rolemaster, 'd100', { fumbleRange: 2 })]).toEqual(
      [{ fumbleRange: 5 }, {}],
    );
    expect(['percentile', 'open-ended'].map((type) => optionFieldsOf(rolemaster, type).length)).toEqual([
      0, 1,
    ]);
  });
});
