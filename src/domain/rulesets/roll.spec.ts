import fc from 'fast-check';
import { codeOf, SEEDED, valueOf } from '../testing/results.js';
import { adjustmentFields, adjustRoll, describeAdjustments, succeeds } from './adjust.js';
import { defineSkill, parseDice } from './define.js';
import { initialOptions } from './form.js';
import { followFaces, rollWithFaces } from './real-dice.js';
import { rulesets } from './registry.js';
import { describeDie, rollWith } from './roll.js';

const WORKED = [
  [{ ruleset: 'rolemaster', expression: 'd100!+48', fumbleRange: 5 }, [50], 98, '50 +48 = 98'],
  [{ ruleset: 'rolemaster', expression: 'd100!+0', fumbleRange: 5 }, [95], 95, '95 = 95'],
  [{ ruleset: 'rolemaster', expression: 'd100!+0', fumbleRange: 5 }, [96, 1], 97, '96 +1 = 97'],
  [{ ruleset: 'rolemaster', expression: 'd100!+0', fumbleRange: 5 }, [97, 3], 100, '97 +3 = 100'],
  [
    { ruleset: 'rolemaster', expression: 'd100!+85', fumbleRange: 5 },
    [97, 96, 12],
    290,
    '97 +96 +12 +85 = 290',
  ],
  [
    { ruleset: 'rolemaster', expression: 'd100!-15', fumbleRange: 5 },
    [100, 100, 95],
    280,
    '100 +100 +95 -15 = 280',
  ],
  [{ ruleset: 'rolemaster', expression: 'd100!+15', fumbleRange: 5 }, [6], 21, '6 +15 = 21'],
  [{ ruleset: 'rolemaster', expression: 'd100!+15', fumbleRange: 5 }, [5, 40], -20, '5 (05) -40 +15 = -20'],
  [{ ruleset: 'rolemaster', expression: 'd100!+0', fumbleRange: 5 }, [4, 2], 2, '4 (04) -2 = 2'],
  [
    { ruleset: 'rolemaster', expression: 'd100!+15', fumbleRange: 5 },
    [3, 97, 44],
    -123,
    '3 (03) -97 -44 +15 = -123',
  ],
  [{ ruleset: 'rolemaster', expression: 'd100!+10', fumbleRange: 0 }, [1], 11, '1 +10 = 11'],
  [{ ruleset: 'rolemaster', expression: 'd100!+0', fumbleRange: 95 }, [95, 20], 75, '95 (95) -20 = 75'],
  [
    { ruleset: 'rolemaster', expression: 'd100!+15', fumbleRange: 12 },
    [12, 97, 44],
    -114,
    '12 (12) -97 -44 +15 = -114',
  ],
  [{ ruleset: 'rolemaster', expression: '2d10+48' }, [7, 3], 58, '7 +3 +48 = 58'],
  [{ ruleset: 'rolemaster', expression: '2d10-15' }, [10, 10], 5, '10 +10 -15 = 5'],
  [{ ruleset: 'rolemaster', expression: 'd100-15' }, [97], 82, '97 -15 = 82'],
  [{ ruleset: 'rolemaster', expression: 'd100+4' }, [2], 6, '2 +4 = 6'],
  [{ ruleset: 'd6', expression: '4D+2', wildDice: 1, allowFumble: true }, [1, 5, 5, 2], 9],
  [{ ruleset: 'd6', expression: '4D+2', wildDice: 1, allowFumble: false }, [1, 5, 5, 2], 15],
  [{ ruleset: 'd6', expression: '3D', wildDice: 1, allowFumble: true }, [6, 2, 3, 6, 1], 18],
  [{ ruleset: 'd6', expression: '1D+2', wildDice: 1, allowFumble: true }, [1], 2],
  [{ ruleset: 'd6', expression: '1D', wildDice: 1, allowFumble: true }, [6, 6, 2], 14],
  [{ ruleset: 'd6', expression: '4D', wildDice: 2, allowFumble: true }, [1, 6, 3, 2, 4], 9],
  [{ ruleset: 'd6', expression: '3D', wildDice: 2, allowFumble: true }, [1, 1, 5], 0],
  [{ ruleset: 'd6', expression: '3D+1', wildDice: 0, allowFumble: true }, [6, 1, 1], 9],
  [{ ruleset: 'dnd5e', expression: '1d20+5' }, [12], 17],
  [{ ruleset: 'dnd5e', expression: '2d20kh1+5' }, [18, 9], 23],
  [{ ruleset: 'dnd5e', expression: '1d8+2d6+3' }, [8, 1, 4], 16],
];

describe('worked rolls', () => {
  for (const [skill, faces, total, breakdown] of WORKED) {
    it(`${JSON.stringify(skill)} with ${faces.join(', ')}`, () => {
      const definition = valueOf(defineSkill(skill));
      const roll = valueOf(rollWithFaces(definition, faces));
      expect(roll).toEqual(jasmine.objectContaining({ total, ...(breakdown && { breakdown }) }));
      const script = [...faces];
      expect(rollWith(definition, () => script.shift())).toEqual(roll);
    });
  }
});

describe('real dice', () => {
  const definition = valueOf(parseDice('d100!', 'rolemaster'));

  it('asks for the follow-up die', () => {
    expect(rollWithFaces(definition, [97]).error).toEqual({
      code: 'too-few-faces',
      message: 'The roll needs another d100.',
      position: 1,
    });
  });

  it('says which die each is', () => {
    const roles = (text, ruleset, faces) =>
      followFaces(valueOf(parseDice(text, ruleset)), faces).asked.map(({ role }) => role);
    expect(roles('2D', 'd6', [6, 2])).toEqual(['Wild die', undefined, 'Extra die for the 6']);
    expect(roles('d100!', 'rolemaster', [2])).toEqual([undefined, 'Open-ended, to subtract']);
  });

  it('refuses faces that are left over', () =>
    expect(codeOf(rollWithFaces(definition, [50, 3]))).toBe('too-many-faces'));

  for (const face of [0, 101, 2.5, NaN]) {
    it(`refuses the face ${face}`, () =>
      expect(codeOf(rollWithFaces(definition, [face]))).toBe('impossible-face'));
  }
});

describe('rollWith', () => {
  it('throws when the random source gives no face', () => {
    expect(() => rollWith(valueOf(parseDice('d6')), () => 0.5)).toThrowError(RangeError);
  });

  it('throws when the definition was made by hand and is invalid', () => {
    expect(() => rollWith({ expression: 'd0', options: {} }, () => 1)).toThrowError(/at least one side/);
  });

  it('draws a Fudge die from three sides', () => {
    expect(rollWith(valueOf(parseDice('2dF')), (sides) => sides - 2).breakdown).toBe('-1 -1 = -2');
  });
});

describe('adjustments', () => {
  const check = valueOf(parseDice('1d20+5', 'dnd5e'));

  it('add a one-off bonus last, signed in every ruleset', () => {
    expect(valueOf(rollWithFaces(valueOf(adjustRoll(check, { bonus: -7 })), [10])).breakdown).toBe(
      '10 +5 -7 = 8',
    );
  });

  it('keep only what changes this roll', () => {
    const wanted = { bonus: 0, advantage: true, critical: true, fatePoint: true };
    expect(valueOf(adjustRoll(check, wanted)).adjustments).toEqual({ advantage: true });
  });

  for (const wanted of [{ bonus: 1001 }, { bonus: 1.5 }, { advantage: 1 }, { luck: true }]) {
    it(`refuse ${JSON.stringify(wanted)}`, () =>
      expect(codeOf(adjustRoll(check, wanted))).toBe('invalid-adjustment'));
  }

  it('are put into words', () => {
    expect(describeAdjustments({ bonus: 2, characterPoints: 3, fatePoint: true })).toEqual([
      '+2',
      'Character Points 3',
      'Fate Point',
    ]);
    expect(describeAdjustments()).toEqual([]);
  });

  it('judge a total against a target, which meeting is enough for', () => {
    const against = (target) => valueOf(adjustRoll(check, { target }));
    expect([
      succeeds(against(15), 15),
      succeeds(against(15), 14),
      succeeds(against(0), -1),
      succeeds(check, 99),
    ]).toEqual([true, false, false, undefined]);
  });

  it('name a D6 target’s difficulty', () => {
    const named = [0, 5, 6, 15, 20, 25, 30, 31].map((target) => describeAdjustments({ target }, 'd6')[0]);
    expect(named).toEqual([
      'vs 0 (very easy)',
      'vs 5 (very easy)',
      'vs 6 (easy)',
      'vs 15 (moderate)',
      'vs 20 (difficult)',
      'vs 25 (very difficult)',
      'vs 30 (heroic)',
      'vs 31 (legendary)',
    ]);
    expect(describeAdjustments({ target: 15 }, 'dnd5e')).toEqual(['vs 15']);
  });
});

for (const ruleset of rulesets) {
  describe(`the contract of ${ruleset.name}`, () => {
    const offered = [
      ruleset.plainRoll,
      ...ruleset.examples,
      ...ruleset.trayDice,
      ...ruleset.rollTypes.map(({ dice }) => dice),
    ];
    const valueFor = (field) =>
      field.kind === 'switch' ? fc.boolean() : fc.integer({ min: field.min, max: field.max });
    const adjustments = fc.record(
      Object.fromEntries(adjustmentFields(ruleset).map((field) => [field.key, valueFor(field)])),
    );

    it('reads the dice of each roll type as that type', () => {
      const types = ruleset.rollTypes.map(
        ({ dice }) => valueOf(ruleset.read(dice, initialOptions(ruleset))).definition.rollType,
      );
      expect(types).toEqual(ruleset.rollTypes.map(({ id }) => id));
    });

    it('gives totals, breakdowns and dice that agree, and can be replayed from JSON', () => {
      const luck = fc.infiniteStream(
        fc.oneof(fc.constantFrom(0, 0.999), fc.double({ min: 0, max: 0.999, noNaN: true })),
      );
      fc.assert(
        fc.property(fc.constantFrom(...offered), adjustments, luck, (text, wanted, stream) => {
          const definition = valueOf(adjustRoll(valueOf(parseDice(text, ruleset.id)), wanted));
          const roll = rollWith(definition, (sides) => 1 + Math.floor(stream.next().value * sides));
          const sum = (numbers) => numbers.reduce((total, number) => total + Number(number), 0);
          const flat = definition.modifier * (wanted.fatePoint ? 2 : 1) + wanted.bonus;
          expect(sum(roll.dice.map((die) => die.contribution)) + flat).toBe(roll.total);
          const [working, total] = roll.breakdown.replace(/\(.*?\)/g, '').split('=');
          expect([sum(working.match(/-?\d+/g)), Number(total)]).toEqual([roll.total, roll.total]);
          expect(
            valueOf(
              rollWithFaces(
                JSON.parse(JSON.stringify(definition)),
                roll.dice.map((die) => die.face),
              ),
            ),
          ).toEqual(roll);
        }),
        SEEDED,
      );
    });

    it('describes a die that has only its sides and face', () => {
      expect(describeDie({ sides: 6, face: 4 }, ruleset.id)).toBe('Counts 4.');
    });
  });
}
