import { chainsOf } from '../../dice/die.js';
import { valueOf } from '../../testing/results.js';
import { adjustRoll } from '../adjust.js';
import { defineSkill } from '../define.js';
import { rollWithFaces } from '../real-dice.js';
import { describeDie, rollWith } from '../roll.js';

const pool = (expression, wildDice = 1) => valueOf(defineSkill({ ruleset: 'd6', expression, wildDice }));
const rolled = (definition, faces, adjustments = {}) =>
  valueOf(rollWithFaces(valueOf(adjustRoll(definition, adjustments)), faces));
const roles = ({ dice }) =>
  dice.map((die) => ['wild', 'added', 'crit', 'fumble', 'removed'].filter((role) => die[role]).join(' '));

describe('D6', () => {
  it('removes a wild 1 and the earliest of the highest dice', () => {
    const roll = rolled(pool('4D+2'), [1, 5, 5, 2]);
    expect(roles(roll)).toEqual(['wild fumble removed', 'removed', '', '']);
    expect([roll.breakdown, roll.marks]).toEqual(['(1 fumble) (5 removed) 5 +2 +2 = 9', ['fumble']]);
    expect(describeDie(roll.dice[0], 'd6')).toContain('a fumble');
    expect(describeDie(roll.dice[1], 'd6')).toBe('Removed by the fumble.');
  });

  it('removes an ordinary die before a wild one of the same face', () => {
    expect(roles(rolled(pool('3D', 2), [4, 1, 4]))).toEqual(['wild', 'wild fumble removed', 'removed']);
  });

  it('keeps the die that a removed wild 6 added', () => {
    expect(roles(rolled(pool('2D', 2), [1, 6, 5]))).toEqual([
      'wild fumble removed',
      'wild crit removed',
      'wild added',
    ]);
  });

  it('chains wild sixes, and counts an added 1', () => {
    const roll = rolled(pool('2D'), [6, 6, 6, 1]);
    expect(roles(roll)).toEqual(['wild crit', '', 'wild added crit', 'wild added']);
    expect(roll.dice.map((die) => describeDie(die, 'd6'))).toEqual([
      'Wild die. A 6 adds another.',
      'Counts 6.',
      'Added wild die. A 6 adds another.',
      'Added wild die.',
    ]);
  });

  it('rolls Character Points that explode, never fumble and are never removed', () => {
    const roll = rolled(pool('2D'), [1, 3, 6, 4, 1], { characterPoints: 2 });
    expect(roll.breakdown).toBe('(1 fumble) (3 removed) 6 +4 +1 = 11');
    expect(roll.dice.slice(2, 4).map((die) => describeDie(die, 'd6'))).toEqual([
      'Character Point die. A 6 adds another.',
      'Character Point die.',
    ]);
  });

  it('ties each added die to the one that brought it', () => {
    const { dice } = rolled(pool('4D', 2), [6, 1, 5, 3, 6, 2, 6, 3], { characterPoints: 1 });
    expect(chainsOf(dice).map((chain) => chain.map(({ face }) => face))).toEqual([
      [6, 6, 2],
      [1],
      [5],
      [3],
      [6, 3],
    ]);
  });

  it('doubles the pool and pips for a Fate Point, but not the wild dice', () => {
    const roll = rolled(pool('2D+2'), [2, 6, 1, 3], { fatePoint: true });
    expect([roll.total, roles(roll)]).toEqual([16, ['wild', '', '', '']]);
  });

  it('stops an endless chain', () => {
    expect(rollWith(pool('1D'), () => 6).marks).toEqual(['chain-stopped', 'crit']);
  });
});
