import { unbiased } from './random.js';

function sourceOf(...words) {
  return unbiased(() => words.shift());
}

describe('unbiased faces', () => {
  it('map the words to faces in turn', () => {
    const random = sourceOf(0, 5, 6, 13);
    expect([random(6), random(6), random(6), random(6)]).toEqual([1, 6, 1, 2]);
  });

  for (const sides of [3, 6, 10, 12, 20, 100, 9999]) {
    it(`come from exactly as many words for each face of a d${sides}`, () => {
      const limit = Math.floor(2 ** 32 / sides) * sides;
      expect(sourceOf(limit - 1)(sides)).toBe(sides);
      const leftOver = Array.from({ length: 2 ** 32 - limit }, (_, index) => limit + index);
      expect(sourceOf(...leftOver, 1)(sides)).toBe(2);
    });
  }

  it('waste no word when the sides divide the words evenly', () => {
    expect(sourceOf(2 ** 32 - 1)(8)).toBe(8);
  });
});
