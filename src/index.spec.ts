import * as library from 'tableside';

describe('the built library', () => {
  it('keeps its exports', () => {
    expect(Object.keys(library)).toEqual(
      jasmine.arrayContaining([
        'adjustRoll',
        'combatantId',
        'defineSkill',
        'odds',
        'parseDice',
        'roll',
        'rollWithFaces',
        'setInitiative',
      ]),
    );
  });

  it('rolls from the cryptographic generator by default', () => {
    const generator = spyOn(crypto, 'getRandomValues').and.callThrough();
    const { dice } = library.roll(library.parseDice('999d6').value);
    expect(generator).toHaveBeenCalled();
    // A face is missing from 999 fair dice less than once in 10^78 runs.
    expect([...new Set(dice.map(({ face }) => face))].sort()).toEqual([1, 2, 3, 4, 5, 6]);
  });

  it('rolls from a given source', () => {
    const skill = library.defineSkill({ ruleset: 'rolemaster', expression: 'd100!+85', fumbleRange: 5 });
    const faces = [97, 96, 12];
    expect(library.roll(skill.value, () => faces.shift()).breakdown).toBe('97 +96 +12 +85 = 290');
  });
});
