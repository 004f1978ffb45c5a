import fc from 'fast-check';
import { highestFace, lowestFace } from '../dice/die.js';
import { histogram } from '../dice/odds/histogram.js';
import { unbiased } from '../dice/random.js';
import { codeOf, SEEDED, valueOf } from '../testing/results.js';
import { adjustRoll } from './adjust.js';
import { defineSkill, parseDice } from './define.js';
import { distributionOf, odds } from './odds.js';
import { followFaces } from './real-dice.js';
import { rulesets } from './registry.js';
import { rollWith } from './roll.js';

/** A skill, its mean, and its chances of at least some totals. */
const EXACT = [
  [
    { ruleset: 'rolemaster', expression: 'd100!+0', fumbleRange: 5 },
    101 / 2,
    [
      [-100, 7981 / 8000],
      [1, 951 / 1000],
      [51, 1 / 2],
      [76, 1 / 4],
      [101, 49 / 1000],
      [151, 3 / 125],
      [201, 3 / 1250],
    ],
  ],
  [
    { ruleset: 'd6', expression: '3D', wildDice: 1, allowFumble: false },
    56 / 5,
    [
      [10, 827 / 1296],
      [15, 221 / 1296],
      [20, 301 / 7776],
    ],
  ],
  [
    { ruleset: 'd6', expression: '3D', wildDice: 1, allowFumble: true },
    11111 / 1080,
    [
      [10, 767 / 1296],
      [15, 221 / 1296],
      [20, 301 / 7776],
    ],
  ],
  [
    { ruleset: 'd6', expression: '4D+2', wildDice: 1, allowFumble: true },
    11309 / 720,
    [
      [10, 41 / 48],
      [15, 1595 / 2592],
      [20, 10327 / 46656],
    ],
  ],
];

/** The text, its lowest result, its highest, and its mean. */
const RANGES = [
  ['d6', 1, 6, 3.5],
  ['4d8', 4, 32, 18.0],
  ['4d20', 4, 80, 42.0],
  ['4d8+1', 5, 33, 19.0],
  ['5d10+4d7', 9, 78, 43.5],
  ['4+8', 12, 12, 12.0],
  ['1d20+-5', -4, 15, 5.5],
  ['-12*1d20', -240, -12, -126.0],
  ['4d8*(5+2d10)', 28, 800, 288.0],
  ['d%', 1, 100, 50.5],
  ['3d%', 3, 300, 151.5],
  ['2dF', -2, 2, 0.0],
  ['4d10dl1', 3, 30, 19.4667],
  ['19d23d1', 18, 414, 226.2818159929],
  ['10d%kl3', 3, 300, 56.0537878791],
  ['897d2kh1', 1, 2, 2.0],
  ['d6!', 1, Infinity, 4.2],
  ['2d6max3', 2, 6, 5.0],
  ['4d10min3max6', 12, 24, 19.2],
  ['5d10r', 10, 50, 30.0],
  ['2d%r>80', 2, 160, 81.0],
  ['d64ro<=35', 1, 64, 40.4296875],
  ['dF>=0', 0, 1, 0.6666666667],
  ['4d%>50f<40', -4, 4, 0.44],
  ['1d20', 1, 20, 10.5],
  ['d20-1d4', -3, 19, 8.0],
  ['4d6kh3', 3, 18, 12.2445987654],
  ['2d20kl1', 1, 20, 7.175],
  ['2 + 1d6', 3, 8, 5.5],
  ['60 / 1d6', 10, 60, 24.5],
  ['(1 + 3) * 6', 24, 24, 24.0],
  ['15 / 2', 7, 7, 7.0],
  ['1d20 damage', 1, 20, 10.5],
  ['1d20ro1', 1, 20, 10.975],
  ['1d20rr<20', 20, 20, 20.0],
  ['1d2e2', 1, Infinity, 3.0],
  ['10d6mi10', 100, 100, 100.0],
  ['999d6', 999, 5994, 3496.5],
  ['1d6*1000000', 1e6, 6e6, 3.5e6],
  ['5-d6!', -Infinity, 4, 0.8],
  ['0*d6!', 0, 0, 0],
  ['1dF!<0', -Infinity, 1, 0],
  ['d6!!r>6', 1, 6, 37 / 12],
  ['1d6!!r>200', 1, 200, 4.2],
  ['1d6!!cs=200', 0, 1, 0],
  ['1d6!!cs>=500', 0, 1, 0],
];

const expectClose = (actual, expected, context = '') =>
  expect(Math.abs(actual - expected))
    .withContext(`${context}: ${actual} for ${expected}`)
    .toBeLessThan(1e-9);

/** Follows every run of faces through the rolling engine. `open` is the chance of the runs too long to follow. */
function enumerate(definition, smallest) {
  const totals = new Map();
  let open = 0;
  const follow = (faces, chance) => {
    const { asked, roll } = followFaces(definition, faces);
    if (roll.ok) return totals.set(roll.value.total, (totals.get(roll.value.total) ?? 0) + chance);
    if (chance < smallest) return (open += chance);
    const [low, high] = [lowestFace(asked.at(-1).sides), highestFace(asked.at(-1).sides)];
    for (let face = low; face <= high; face++) follow([...faces, face], chance / (high - low + 1));
  };
  follow([], 1);
  return { totals, open };
}

function expectEnumeration(definition, smallest) {
  const { totals, open } = enumerate(definition, smallest);
  const { min, max, atLeast } = valueOf(odds(definition));
  const faults = [...totals].filter(([total, chance]) => {
    const excess = atLeast(total) - atLeast(total + 1) - chance;
    return !(excess > -1e-11 && excess < open + 1e-11 && total >= min && total <= max);
  });
  expect(faults).withContext(definition.summary).toEqual([]);
  if (open === 0)
    expect([min, max])
      .withContext(definition.summary)
      .toEqual([Math.min(...totals.keys()), Math.max(...totals.keys())]);
  return open;
}

describe('odds', () => {
  for (const [skill, mean, chances] of EXACT) {
    it(`are exact for ${JSON.stringify(skill)}`, () => {
      const result = valueOf(odds(valueOf(defineSkill(skill))));
      expectClose(result.mean, mean);
      for (const [total, chance] of chances) expectClose(result.atLeast(total), chance, total);
    });
  }

  for (const [text, min, max, mean] of RANGES) {
    it(`give the range and mean of ${text}`, () => {
      const result = valueOf(odds(valueOf(parseDice(text))));
      expect([result.min, result.max, result.atLeast(min), result.atLeast(max + 1)]).toEqual([
        min,
        max,
        1,
        0,
      ]);
      expectClose(result.mean, mean);
    });
  }

  it('give the ends of open rolls', () => {
    const ends = (definition) => [valueOf(odds(definition)).min, valueOf(odds(definition)).max];
    const skill = (input) => ends(valueOf(defineSkill(input)));
    expect(skill({ ruleset: 'rolemaster', expression: 'd100!+5', fumbleRange: 5 })).toEqual([
      -Infinity,
      Infinity,
    ]);
    expect(skill({ ruleset: 'rolemaster', expression: 'd100!+5', fumbleRange: 0 })).toEqual([6, Infinity]);
    expect(skill({ ruleset: 'd6', expression: '4D+2' })).toEqual([4, Infinity]);
    expect(
      ['4d6!kh3', '4d6!dl1', '2d6!kl1', '3d6!cs>4', '-12/d6!', 'd6!/d6!'].map((text) =>
        ends(valueOf(parseDice(text))),
      ),
    ).toEqual([
      [3, 18],
      [3, Infinity],
      [1, 5],
      [0, Infinity],
      [-12, -1],
      [0, Infinity],
    ]);
  });

  it('agree with enumeration for any mix of rules', () => {
    const maybe = (...rules) => fc.oneof(fc.constant(''), fc.constantFrom(...rules));
    const text = fc
      .tuple(
        fc.constantFrom('1d4', '2d4', '2d3', '3d3', '2dF'),
        maybe('min2', 'max2'),
        maybe('!', '!!', '!1', '!!1'),
        maybe('ro1', 'ro>2', 'r1'),
        maybe('kh1', 'kl1', 'kh2', 'dl1', 'dh1', 'dl1dh1'),
        maybe('cs>1', 'cs2f1'),
        maybe('+2', '-1d2', '*1d2', '/2'),
      )
      .map((pieces) => pieces.join(''))
      .filter((each) => parseDice(each).ok);
    const opens = [];
    fc.assert(
      fc.property(text, (each) => void opens.push(expectEnumeration(valueOf(parseDice(each)), 2e-4))),
      { ...SEEDED, numRuns: 120 },
    );
    expect(opens.filter((open) => open < 0.02).length).toBeGreaterThan(60);
  });

  it('agree with enumeration to nine places where dice explode and are dropped', () => {
    for (const text of ['2d6!kh1', '2d6!dl1', '2d6!!kl1'])
      expect(expectEnumeration(valueOf(parseDice(text)), 1e-13)).toBeLessThan(1e-9);
  });

  for (const [expression, wildDice, allowFumble, adjustments] of [
    ['3D', 0, true, {}],
    ['3D+1', 2, true, {}],
    ['3D', 3, true, {}],
    ['2D', 2, false, { bonus: -3 }],
    ['1D+1', 1, true, { fatePoint: true, characterPoints: 1 }],
  ]) {
    it(`agree with enumeration for ${expression} with ${wildDice} wild and ${JSON.stringify(adjustments)}`, () => {
      const definition = valueOf(
        adjustRoll(valueOf(defineSkill({ ruleset: 'd6', expression, wildDice, allowFumble })), adjustments),
      );
      expect(expectEnumeration(definition, 1e-7)).toBeLessThan(1e-4);
    });
  }

  it('follow advantage and critical damage', () => {
    const mean = (text, adjustments) =>
      valueOf(odds(valueOf(adjustRoll(valueOf(parseDice(text, 'dnd5e')), adjustments)))).mean;
    expectClose(mean('1d20+5', { advantage: true }), 18.825);
    expectClose(mean('1d8+2d6+3', { critical: true }), 26);
  });

  for (const ruleset of rulesets) {
    it(`agree with ${ruleset.name}’s own rolls`, () => {
      const words = fc.sample(fc.noBias(fc.integer({ min: 0, max: 2 ** 32 - 1 })), {
        seed: SEEDED.seed,
        numRuns: 120_000,
      });
      const random = unbiased(() => words.pop());
      for (const example of ruleset.examples) {
        const definition = valueOf(parseDice(example, ruleset.id));
        const totals = Array.from({ length: 5000 }, () => rollWith(definition, random).total).sort(
          (a, b) => b - a,
        );
        const { atLeast } = valueOf(odds(definition));
        const gaps = [...new Set(totals)].map((total) =>
          Math.abs(atLeast(total) - (totals.lastIndexOf(total) + 1) / totals.length),
        );
        // The Kolmogorov-Smirnov bound for 5,000 rolls at one in a thousand.
        expect(Math.max(...gaps))
          .withContext(example)
          .toBeLessThan(0.028);
      }
    });
  }

  for (const text of [
    '999d10000',
    '500d100kh250',
    '100d100*100d100*100d100',
    '99d100!>1kh50',
    'd10000!>1',
    '999d1000!>=11kh1',
    '999d6!kh99999',
  ]) {
    it(`refuse ${text}`, () => expect(codeOf(odds(valueOf(parseDice(text))))).toBe('odds-too-large'));
  }

  it('take the largest pool that a table can roll', () => {
    expect(
      codeOf(
        odds(valueOf(adjustRoll(valueOf(parseDice('50D', 'd6')), { fatePoint: true, characterPoints: 20 }))),
      ),
    ).toBe('ok');
  });
});

describe('a histogram', () => {
  const barsOf = (text, edge) =>
    histogram(valueOf(distributionOf(valueOf(parseDice(text, 'rolemaster')))), edge);

  it('has a bar for every total where they fit', () => {
    expect(barsOf('2d6').map(({ from, to, chance }) => [from, to, Math.round(chance * 36)])).toEqual(
      [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1].map((ways, index) => [index + 2, index + 2, ways]),
    );
  });

  it('groups a wide roll, with an edge at the target', () => {
    const bars = barsOf('d100!+48', 103);
    expect(bars.map(({ from }) => from)).toContain(103);
    expect(bars.length).toBeLessThan(50);
    expect(bars.reduce((sum, { chance }) => sum + chance, 0)).toBeGreaterThan(0.997);
  });
});
