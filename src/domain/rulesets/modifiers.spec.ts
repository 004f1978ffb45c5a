import fc from 'fast-check';
import { codeOf, SEEDED, valueOf } from '../testing/results.js';
import { adjustRoll } from './adjust.js';
import { defineSkill } from './define.js';
import { effectiveExpression, withModifiers } from './modifiers.js';
import { odds } from './odds.js';
import { followFaces, rollWithFaces } from './real-dice.js';
import { rollWith } from './roll.js';

const skill = (ruleset, expression, more = {}) => valueOf(defineSkill({ ruleset, expression, ...more }));
const ATTACK = skill('dnd5e', '1d20+7');
const openEnded = (bonus) => skill('rolemaster', `d100!+${bonus}`, { fumbleRange: 5 });
const modified = (definition, values) =>
  withModifiers(
    definition,
    Object.entries(values).map(([name, value]) => ({ name, value })),
  );

describe('modifiers', () => {
  for (const [definition, values, faces, breakdown, shown, mean] of [
    [ATTACK, { Bless: '+1d4' }, [11, 3], '11 +7 +3 (Bless) = 21', '1d20+7+1d4', 20],
    [ATTACK, { Bane: '-1d4', Cover: '-2' }, [11, 3], '11 +7 -3 (Bane) -2 (Cover) = 13', '1d20+5-1d4', 13],
    [
      ATTACK,
      { Poisoned: 'dis', Prone: 'dis' },
      [11, 4],
      '(11 dropped) 4 +7 (Poisoned dis) (Prone dis) = 11',
      '1d20+7 dis',
      14.175,
    ],
    [
      ATTACK,
      { Poisoned: 'dis', Prone: 'dis', Help: 'adv' },
      [11],
      '11 +7 (Poisoned dis) (Prone dis) (Help adv) = 18',
      '1d20+7',
      17.5,
    ],
    [
      openEnded(85),
      { Wounds: '-20', Parry: '-30' },
      [97, 12],
      '97 +12 +85 -20 (Wounds) -30 (Parry) = 144',
      'd100!+35',
    ],
    [openEnded(15), { Wounds: '-20' }, [3, 97, 44], '3 (03) -97 -44 +15 -20 (Wounds) = -143', 'd100!-5'],
    [
      skill('d6', '5D+2'),
      { Wounded: '-1D', 'Two actions': '-1D' },
      [6, 2, 3, 4],
      '6 +2 +3 +4 +2 (Wounded -1D) (Two actions -1D) = 17',
      '3D+2',
    ],
    [skill('d6', '3D'), { Scope: '+1D+1' }, [2, 2, 3, 4], '2 +2 +3 +4 +1 (Scope +1D+1) = 12', '4D+1'],
    [
      skill('d6', '4D', { wildDice: 3, allowFumble: false }),
      { Wounded: '-2D' },
      [2, 3],
      '2 +3 (Wounded -2D) = 5',
      '2D',
      8.4,
    ],
  ])
    it(`give ${breakdown}`, () => {
      const stored = JSON.parse(JSON.stringify(valueOf(modified(definition, values))));
      expect(valueOf(rollWithFaces(stored, faces)).breakdown).toBe(breakdown);
      expect(valueOf(effectiveExpression(stored))).toBe(shown);
      if (mean) expect(valueOf(odds(stored)).mean).toBeCloseTo(mean, 6);
    });

  it('refuse what the ruleset cannot add, and a pool without dice', () => {
    const invalid = [
      modified(openEnded(85), { Luck: '+1d4' }),
      ...['+1d', '', '+1001', '-1D', '+1d4 fire', '+101d6', '1d6*9', 7].map((value) =>
        modified(ATTACK, { Typo: value }),
      ),
      modified(ATTACK, { ' ': '+1' }),
      modified(skill('d6', '3D'), { Help: 'adv' }),
      withModifiers(ATTACK, Array(41).fill({ name: 'A', value: '+1' })),
    ];
    expect(new Set(invalid.map(codeOf))).toEqual(new Set(['invalid-modifier']));
    expect(modified(skill('d6', '2D+1'), { 'Severely wounded': '-2D' }).error).toEqual({
      code: 'no-dice-left',
      message: '2D+1 with Severely wounded -2D: no dice are left to roll.',
    });
  });

  it('never give a crit, and name their dice for someone with real ones', () => {
    const { asked, roll } = followFaces(valueOf(modified(ATTACK, { Luck: '+1d20' })), [5, 20]);
    expect([asked[1].role, valueOf(roll).marks]).toEqual(['Luck', []]);
  });

  it('work with adjustments, in either order', () => {
    const poisoned = valueOf(
      adjustRoll(valueOf(modified(ATTACK, { Poisoned: 'dis' })), { advantage: true, bonus: 1 }),
    );
    expect(valueOf(rollWithFaces(poisoned, [11])).total).toBe(19);
    const critical = valueOf(adjustRoll(skill('dnd5e', '1d8+3'), { critical: true }));
    const smite = valueOf(modified(critical, { Smite: '+1d8+1', Help: 'adv' }));
    expect([smite.modifiers.length, valueOf(rollWithFaces(smite, [1, 2, 3, 4])).total]).toEqual([1, 14]);
    const fated = valueOf(
      modified(valueOf(adjustRoll(skill('d6', '2D+1'), { fatePoint: true })), { Hurt: '-2D' }),
    );
    expect([valueOf(effectiveExpression(fated)), codeOf(adjustRoll(fated, {}))]).toEqual([
      '2D+2',
      'no-dice-left',
    ]);
  });

  it('keep the breakdown adding up and the total within the odds, whatever their names', () => {
    const modifier = fc.record({
      name: fc.stringMatching(/^[a-z()+1-]{1,6}$/),
      value: fc.constantFrom('+1d4', '-2d6+1', '-3', '+0', 'adv', 'dis'),
    });
    fc.assert(
      fc.property(fc.array(modifier, { maxLength: 4 }), fc.nat(), (modifiers, seed) => {
        const definition = valueOf(withModifiers(ATTACK, modifiers));
        const { total, breakdown } = rollWith(definition, (sides) => (seed % sides) + 1);
        const counted = breakdown
          .replace(/\([^)]*\)/g, '')
          .split('=')[0]
          .match(/[-+]?\d+/g);
        const { min, max } = valueOf(odds(definition));
        expect([counted.reduce((sum, each) => sum + Number(each), 0), total >= min && total <= max]).toEqual([
          total,
          true,
        ]);
      }),
      SEEDED,
    );
  });
});
