import { valueOf } from '../../testing/results.js';
import { adjustRoll } from '../adjust.js';
import { parseDice } from '../define.js';
import { rollWithFaces } from '../real-dice.js';
import { describeDie } from '../roll.js';

const adjusted = (text, adjustments) => valueOf(adjustRoll(valueOf(parseDice(text, 'dnd5e')), adjustments));
const rolled = (text, faces, adjustments = {}) => valueOf(rollWithFaces(adjusted(text, adjustments), faces));

describe('D&D 5e', () => {
  it('keeps one of two d20, and shows the other', () => {
    expect(rolled('1d20+5', [9, 18], { advantage: true }).breakdown).toBe('(9 dropped) 18 +5 = 23');
    expect(rolled('1d4+1d20', [2, 9, 18], { disadvantage: true }).breakdown).toBe('2 +9 (18 dropped) = 11');
  });

  it('never stacks advantage, and lets disadvantage cancel it', () => {
    expect(rolled('2d20kh1', [9, 18], { advantage: true }).total).toBe(18);
    expect(rolled('2d20kh1', [9], { disadvantage: true }).total).toBe(9);
    expect(rolled('1d20 adv', [9], { advantage: true, disadvantage: true }).total).toBe(9);
    expect(rolled('1d20', [9], { advantage: true, disadvantage: true }).total).toBe(9);
  });

  it('marks a natural 20 or 1 on the kept die only, and leaves the total', () => {
    const crit = rolled('1d20+5', [20]);
    expect([crit.total, crit.marks, describeDie(crit.dice[0], 'dnd5e')]).toEqual([
      25,
      ['crit'],
      'Natural 20.',
    ]);
    expect(rolled('2d20kl1', [20, 1]).marks).toEqual(['fumble']);
    expect(rolled('2d20kh1', [1, 12]).marks).toEqual([]);
    expect(rolled('2d20', [20, 1]).marks).toEqual([]);
    expect(rolled('1d100', [20]).marks).toEqual([]);
  });

  it('doubles the dice of critical damage, and not the bonus', () => {
    const roll = rolled('1d8+2d6+3', [8, 7, 1, 2, 3, 4], { critical: true });
    expect([roll.dice.map(({ sides }) => sides), roll.total]).toEqual([[8, 8, 6, 6, 6, 6], 28]);
    expect(rolled('(2d6kh1)*2', [1, 2, 3, 4], { critical: true }).total).toBe(14);
  });

  it('does not double past the limits of the notation', () => {
    expect(adjusted('600d6', { critical: true }).adjustments).toEqual({});
  });
});
