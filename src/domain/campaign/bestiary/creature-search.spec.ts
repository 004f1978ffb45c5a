import { CreatureSearch } from './creature-search.js';

const search = new CreatureSearch([
  { name: 'Old Newt', type: 'Tiny beast', challenge: '0' },
  { name: 'Newt King', type: 'Large fey', challenge: '12' },
  { name: 'Crab', type: 'Small newt-kin', challenge: '1/4' },
  { name: 'Newt', type: 'Tiny beast', challenge: '2' },
  { name: 'Guard 2' },
  { name: 'Élan', challenge: '1/2' },
]);

const find = (words) =>
  search
    .find(words)
    .map(({ name }) => name)
    .join(', ');

describe('a search for creatures', () => {
  it('gives the exact name first, then beginnings, other names and types', () => {
    expect(find(' NEWT ')).toBe('Newt, Newt King, Old Newt, Crab');
    expect(find('king  new')).toBe('Newt King');
    expect(find('elan')).toBe('Élan');
    expect(find('cr')).toBe('Crab');
    expect(find('')).toBe('Crab, Élan, Guard 2, Newt, Newt King, Old Newt');
  });

  it('takes a rating or a range beside the words', () => {
    expect(find('cr 2')).toBe('Newt');
    expect(find('2')).toBe('Guard 2, Newt');
    expect(find('guard 2')).toBe('Guard 2');
    expect(find('1/4')).toBe('Crab');
    expect(find('CR0.5')).toBe('Élan');
    expect(find('cr 1/2-12')).toBe('Élan, Newt, Newt King');
    expect(find('newt 2+')).toBe('Newt, Newt King');
    expect(find('cr 0 beast')).toBe('Old Newt');
    expect(find('beast cr')).toBe('Newt, Old Newt');
    expect(find('fey cr 3')).toBe('');
  });

  it('finds a creature by its whole name only', () =>
    expect([' newt  king', 'Newt K', ''].map((name) => search.named(name)?.name)).toEqual([
      'Newt King',
      undefined,
      undefined,
    ]));
});
