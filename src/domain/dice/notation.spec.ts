import fc from 'fast-check';
import { parseDice } from '../rulesets/define.js';
import { rollWithFaces } from '../rulesets/real-dice.js';
import { describeDie, rollWith } from '../rulesets/roll.js';
import { codeOf, SEEDED, valueOf } from '../testing/results.js';
import { chainsOf } from './die.js';

const CANONICAL = {
  '2W6': '2d6',
  '2D6 − 1 – 1': '2d6-1-1',
  'd%': '1d100',
  '1d20+-5': '1d20-5',
  '1+-2*3': '1+-2*3',
  '4d6k3': '4d6kh3',
  '4d6d1': '4d6dl1',
  '4d6pl1ph': '4d6dl1dh1',
  d6x: '1d6!',
  d6e6: '1d6!',
  'd6!!>=5': '1d6!!>=5',
  '5d10r': '5d10r1',
  d6r1rr2: '1d6r1r2',
  d6ma5mi2: '1d6min2max5',
  '8d10=10': '8d10cs10',
  '4dF=-1': '4dfcs=-1',
  '5d6cs>=5f<=1!': '5d6!cs>=5f<=1',
  '/roll d20 adv': '2d20kh1',
  '!r d20+1 DIS': '2d20kl1+1',
  'd20 adv, sneaky': '2d20kh1',
  '2d20kh1 adv dis': '1d20',
  'd20 adv dis': '1d20',
  '2d20kh1 adv': '2d20kh1',
  '2d20dl1 dis': '1d20',
  '(1d8 [ Fire ] + 2[str])[all]': '(1d8[Fire]+2[str])[all]',
};

const BREAKDOWNS = [
  ['4d6kh3', [3, 1, 6, 1], '3 +1 +6 (1 dropped) = 10'],
  ['2d6!', [6, 2, 6, 3], '6 +6 +3 +2 = 17'],
  ['2d6!kh1', [6, 5, 2], '6 (2 dropped) (5 dropped) = 6'],
  ['2d6!!kh1', [6, 5, 2], '6 +2 (5 dropped) = 8'],
  ['2d6r<=2', [1, 5, 2, 4], '(1 rerolled) (2 rerolled) 4 +5 = 9'],
  ['1d20ro1', [1, 1], '(1 rerolled) 1 = 1'],
  ['2d6min3', [1, 5], '3 (rolled 1) +5 = 8'],
  ['3d6>4f<2', [5, 4, 1], '1 (rolled 5) +0 (rolled 4) -1 (rolled 1) = 0'],
  ['1d6!!cs>=8', [6, 3], '1 (rolled 6) (and 3) = 1'],
  ['10-(1d4-2)', [3], '10 -3 +2 = 9'],
  ['(2d6+1)*2', [3, 4], '[3 +4 +1] × 2 = 16'],
  ['1-1d6/2', [5], '1 -[5 ÷ 2] = -1'],
  ['-1d6/2', [5], '[-5] ÷ 2 = -3'],
  ['-1dF', [0], '0 = 0'],
  ['0', [], '0 = 0'],
];

const REFUSED = {
  'invalid-expression': [
    '0d6',
    '(1d6',
    '1d6)',
    '1d6[fire',
    '4d6 kh3',
    '1d20 d6',
    '1d20 fire +5',
    '1d20 hit+5',
    '1d8 slashing-d6',
    '2d6x10',
    '1d6r7',
    'd6max5!',
    '1d20x2y',
    '1d6+1.5',
    '2d6kh3',
    '1d6!kh99999999',
    '2d6dl2',
    'd6min5max2',
    'd6f1',
    'd6cs',
    'd6>',
    'd6!e5',
    'd6r1ro2',
    '2d6 adv',
    '1d20+5>=15',
    '9'.repeat(20),
  ],
  'endless-roll': ['d1!', '1d20rr<21', 'd6min6!', 'd2r1r2'],
  'division-by-zero': ['1/0', '1/(2-2)', '1/dF', '6/(2d6>5)'],
  'expression-too-large': [
    '3d6min9007199254740991',
    '1000d6',
    'd10001',
    '999d6+'.repeat(5) + '6d6',
    `${'('.repeat(21)}1${')'.repeat(21)}`,
    '1+'.repeat(100) + '1',
    'd6+'.repeat(60) + '1',
    '999999999*999999999',
  ],
};

describe('dice notation', () => {
  for (const text of ['d0', '4d-6', 'd6minfoo', '1001d6', '10 / 0', '1d1rr1', '1d20e<21']) {
    it(`does not read ${text}`, () => expect(parseDice(text).ok).toBeFalse());
  }

  for (const [text, expression] of Object.entries(CANONICAL)) {
    it(`writes ${text} as ${expression}`, () => expect(valueOf(parseDice(text)).expression).toBe(expression));
  }

  for (const [text, faces, breakdown] of BREAKDOWNS) {
    it(`breaks ${text} down`, () =>
      expect(valueOf(rollWithFaces(valueOf(parseDice(text)), faces)).breakdown).toBe(breakdown));
  }

  for (const [code, texts] of Object.entries(REFUSED)) {
    for (const text of texts)
      it(`refuses ${text.slice(0, 40)} with ${code}`, () => expect(codeOf(parseDice(text))).toBe(code));
  }

  it('takes what is just within its limits', () => {
    const largest = ['999d6', 'd10000', '999d6+'.repeat(5) + '5d6', `${'('.repeat(20)}1${')'.repeat(20)}`];
    expect(largest.map((text) => codeOf(parseDice(text)))).toEqual(['ok', 'ok', 'ok', 'ok']);
  });

  it('points at a typo', () => {
    expect(['2d6+', 'd6max', '1d20 5'].map((text) => parseDice(text).error.position)).toEqual([4, 5, 5]);
    expect(parseDice('1d20 5').error.message).toContain('at “5”');
  });

  it('says which faces a comparison covers, and which words became a label', () => {
    const summaries = [
      '2d6r<2',
      '2d6ro<=2',
      '5d6>4f1',
      'd6min2max5cs6',
      '2d6!!cs>=8',
      '1d20 fire bolt # at 30 ft',
    ].map((text) => valueOf(parseDice(text)).summary);
    expect(summaries).toEqual([
      '2d6r<2 (reroll 1)',
      '2d6ro<=2 (reroll 1 to 2 once)',
      '5d6cs>4f1 (success on 5 to 6; failure on 1)',
      '1d6min2max5cs6 (each at least 2; each at most 5; success on no face)',
      '2d6!!cs>=8 (compound on 6; success on 8 or more)',
      '1d20, labelled “fire bolt at 30 ft”',
    ]);
  });

  it('stops all the chains of a roll after 20,000 extra dice together', () => {
    const roll = rollWith(valueOf(parseDice(Array(4).fill('990d9000!>2').join('+'))), () => 9000);
    expect([roll.dice.length, roll.marks]).toEqual([4 * 990 + 20_000, ['chain-stopped']]);
  });

  it('stops a chain after 100 extra dice, and says so', () => {
    const roll = rollWith(valueOf(parseDice('d6!')), () => 6);
    expect([roll.dice.length, roll.marks]).toEqual([101, ['chain-stopped']]);
    expect(roll.breakdown).toMatch(/\+6 \(chain stopped\) = 606$/);
  });

  it('ties each extra die to the one that exploded', () => {
    const { dice } = valueOf(rollWithFaces(valueOf(parseDice('1d4+3d6!')), [1, 6, 2, 6, 3, 4]));
    expect(chainsOf(dice).map((chain) => chain.map(({ face }) => face))).toEqual([[1], [6, 3], [2], [6, 4]]);
  });

  it('tells the role of each die', () => {
    const { dice } = valueOf(rollWithFaces(valueOf(parseDice('2d6!ro1dl1')), [6, 1, 4, 2]));
    expect(dice.map((die) => describeDie(die))).toEqual([
      'Counts 6.',
      'Rolled again, so it does not count.',
      'Extra die, counts 4.',
      'Dropped.',
    ]);
  });

  it('gives a known error or a roll for any text, and what it prints reads back the same', () => {
    const piece = fc.constantFrom(
      ...'d6 2d20 4dF d% 3 0 12 + + - * / ( ) ! !! r ro kh dl2 min2 max5 >=5 <3 =1 f1 cs [x] # adv'.split(
        ' ',
      ),
      ' ',
    );
    const texts = fc.oneof(
      { weight: 9, arbitrary: fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join('')) },
      fc.string({ unit: 'binary' }),
    );
    let rolled = 0;
    fc.assert(
      fc.property(texts, fc.infiniteStream(fc.nat()), (text, luck) => {
        const read = parseDice(text);
        if (!read.ok) return expect(Object.keys(REFUSED)).toContain(read.error.code);
        const again = valueOf(parseDice(read.value.expression));
        expect([again.expression, again.modifier]).toEqual([read.value.expression, read.value.modifier]);
        expect(
          Number.isSafeInteger(rollWith(again, (sides) => 1 + (luck.next().value % sides)).total),
        ).toBeTrue();
        rolled++;
      }),
      { ...SEEDED, numRuns: 6000 },
    );
    expect(rolled).toBeGreaterThan(300);
  });
});
