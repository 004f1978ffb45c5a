import fc from 'fast-check';
import { parseResistances, printResistances } from './resistance-text.js';

const read = (text) =>
  parseResistances('resistant', text).map(({ type, when }) => (when ? `${type}: ${when}` : type));

describe('a line of resistances', () => {
  it('gives a condition to the types before it, back to the semicolon', () => {
    expect(read('Cold, fire; piercing and slashing damage from nonmagical attacks')).toEqual([
      'cold',
      'fire',
      'piercing: from nonmagical attacks',
      'slashing: from nonmagical attacks',
    ]);
    expect(parseResistances('immune', 'acid')).toEqual([{ type: 'acid', effect: 'immune' }]);
  });

  it('is read in the other ways that books and people write it', () => {
    expect(read('fire, non-magical piercing (while awake)')).toEqual([
      'fire',
      'piercing: from nonmagical attacks (while awake)',
    ]);
    expect(read('damage from spells; from traps')).toEqual(['damage: from spells', 'damage: from traps']);
    expect(read('cold fire, holy water\ncold.')).toEqual(['cold', 'fire', 'holy water']);
    expect(['', ' — ', 'None', ';,'].flatMap(read)).toEqual([]);
  });

  it('is printed as a book does, for one effect', () => {
    const line = 'cold, fire; bludgeoning, piercing, and slashing from nonmagical attacks; acid while dry';
    const all = [...parseResistances('immune', 'poison'), ...parseResistances('resistant', line)];
    expect(printResistances('resistant', all)).toBe(line);
    expect(printResistances('vulnerable', all)).toBe('');
    expect(printResistances('immune', [{ type: 'acid', effect: 'immune', when: 'dry; warm' }])).toBe(
      'acid (dry, warm)',
    );
  });

  it('survives printing and parsing again', () => {
    const words = [
      'fire',
      'Cold',
      'holy water',
      'damage',
      'and',
      ',',
      ';',
      'from',
      'nonmagical',
      '(wet)',
      'in',
    ];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...words)), (line) => {
        const all = parseResistances('immune', line.join(' '));
        return (
          JSON.stringify(parseResistances('immune', printResistances('immune', all))) === JSON.stringify(all)
        );
      }),
      { numRuns: 2000 },
    );
    expect(read('x'.repeat(99_999))).toEqual(['x'.repeat(30)]);
  });
});
