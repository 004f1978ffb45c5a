import fc from 'fast-check';
import { codeOf, SEEDED, valueOf } from '../testing/results.js';
import { addCombatant } from './add-combatant.js';
import { advanceTurn, rewindTurn } from './advance-turn.js';
import { EMPTY_ENCOUNTER } from './encounter.js';
import { moveTurn } from './move-turn.js';
import { removeCombatant } from './remove-combatant.js';
import { setDefeated } from './set-defeated.js';
import { setInitiative } from './set-initiative.js';
import { startEncounter } from './start-encounter.js';

/** `A20 >B15 xC @2`: initiatives follow names, `>` has the turn, `x` is defeated, `@` is the round. */
function fight(text) {
  const [list, round = 1] = text.split(' @');
  const words = list.split(' ');
  const combatants = words.map((word) => {
    const [, defeated, id, initiative] = /(x?)([A-Z])(-?\d+)?/.exec(word);
    return Object.freeze({
      id,
      name: id,
      ...(initiative && { initiative: Number(initiative) }),
      ...(defeated && { defeated: true }),
    });
  });
  const activeIndex = words.findIndex((word) => word.startsWith('>'));
  const phase = activeIndex < 0 && { phase: 'setup' };
  return Object.freeze({
    combatants: Object.freeze(combatants),
    activeIndex: Math.max(0, activeIndex),
    roundNumber: Number(round),
    ...phase,
  });
}

function shown(transition) {
  const { combatants, activeIndex, roundNumber, phase } = valueOf(transition).encounter;
  const words = combatants.map(
    ({ id, initiative, defeated }, index) =>
      `${phase !== 'setup' && index === activeIndex ? '>' : ''}${defeated ? 'x' : ''}${id}${initiative ?? ''}`,
  );
  return `${words.join(' ')} @${roundNumber}`;
}

describe('setInitiative', () => {
  it('sorts highest first and unset last, with zero and negatives as values', () => {
    expect(shown(setInitiative(fight('>A-3 B C'), 'C', 0))).toBe('C0 >A-3 B @1');
  });

  it('keeps the turn with whoever had it, and the round', () => {
    expect(shown(setInitiative(fight('A20 >B15 C10 @4'), 'C', 25))).toBe('C25 A20 >B15 @4');
  });

  it('keeps ties in the order of the current list', () => {
    const { encounter } = valueOf(setInitiative(fight('A B'), 'B', 15));
    expect(shown(setInitiative(encounter, 'A', 15))).toBe('B15 A15 @1');
  });

  it('clears with undefined', () => {
    const { encounter, events } = valueOf(setInitiative(fight('>A20 B15 C'), 'A', undefined));
    expect(encounter).toEqual(fight('B15 >A C'));
    expect(events).toEqual([
      { type: 'InitiativeSet', combatantId: 'A', previousValue: 20, newValue: undefined },
    ]);
  });

  it('emits an event even when the value is the same', () => {
    expect(valueOf(setInitiative(fight('A5'), 'A', 5)).events).toEqual([
      { type: 'InitiativeSet', combatantId: 'A', previousValue: 5, newValue: 5 },
    ]);
  });

  for (const value of [1.5, NaN, Infinity, -Infinity, null, '3']) {
    it(`refuses ${value}, but an unknown combatant first`, () => {
      expect(codeOf(setInitiative(fight('A'), 'A', value))).toBe('invalid-initiative');
      expect(codeOf(setInitiative(fight('A'), 'Z', value))).toBe('combatant-not-found');
    });
  }

  it('holds the order and the active combatant through any run of changes', () => {
    const step = fc.tuple(
      fc.constantFrom('A', 'B', 'C', 'D'),
      fc.option(fc.integer({ min: -2, max: 2 }), { nil: undefined }),
    );
    fc.assert(
      fc.property(fc.array(step), (steps) => {
        const end = steps.reduce(
          (encounter, [id, value]) => valueOf(setInitiative(encounter, id, value)).encounter,
          fight('A B >C D @3'),
        );
        const values = end.combatants.map(({ initiative }) => initiative ?? -99);
        expect(values).toEqual([...values].sort((a, b) => b - a));
        expect([end.combatants[end.activeIndex].id, end.roundNumber, values.length]).toEqual(['C', 3, 4]);
      }),
      SEEDED,
    );
  });
});

describe('turns', () => {
  it('start at the top of the order', () => {
    const sorted = valueOf(setInitiative(fight('A B'), 'B', 3)).encounter;
    expect(shown(startEncounter(sorted))).toBe('>B3 A @1');
    expect(shown(startEncounter(fight('xA9 B3')))).toBe('xA9 >B3 @1');
  });

  it('skip the defeated, and count a round on wrapping', () => {
    expect(shown(advanceTurn(fight('xA20 B15 >C10')))).toBe('xA20 >B15 C10 @2');
    expect(shown(advanceTurn(fight('>A20 xB15')))).toBe('>A20 xB15 @2');
    expect(shown(rewindTurn(fight('xA20 >B15 C10 @2')))).toBe('xA20 B15 >C10 @1');
  });

  it('are refused where there are none to take', () => {
    expect(codeOf(rewindTurn(fight('xA20 >B15')))).toBe('at-first-turn');
    expect(codeOf(advanceTurn(fight('>xA xB')))).toBe('nobody-can-act');
    expect(codeOf(advanceTurn(fight('A')))).toBe('not-started');
    expect(codeOf(startEncounter(fight('>A')))).toBe('already-started');
    expect(codeOf(startEncounter(EMPTY_ENCOUNTER))).toBe('nobody-can-act');
  });

  it('go back the way they came', () => {
    fc.assert(
      fc.property(fc.subarray(['A', 'B', 'D']), fc.nat(9), (defeated, turns) => {
        const start = defeated.reduce(
          (encounter, id) => valueOf(setDefeated(encounter, id, true)).encounter,
          fight('A B >C D'),
        );
        const walk = (encounter, step) =>
          Array.from({ length: turns }).reduce((each) => valueOf(step(each)).encounter, encounter);
        const { activeIndex, roundNumber } = walk(walk(start, advanceTurn), rewindTurn);
        expect([activeIndex, roundNumber]).toEqual([2, 1]);
      }),
      SEEDED,
    );
  });
});

describe('joining and leaving', () => {
  it('passes the turn on before removing the active combatant', () => {
    const removal = removeCombatant(fight('A20 B15 >C10'), 'C');
    expect(shown(removal)).toBe('>A20 B15 @2');
    expect(removal.value.events.map(({ type }) => type)).toEqual(['TurnMoved', 'CombatantRemoved']);
  });

  it('moves no turn when anyone else is removed', () => {
    expect(shown(removeCombatant(fight('A20 >B20 C20 D20'), 'A'))).toBe('>B20 C20 D20 @1');
    expect(shown(removeCombatant(fight('A B'), 'A'))).toBe('B @1');
    expect(shown(removeCombatant(fight('>A @2'), 'A'))).toBe(' @2');
  });

  it('trims a newcomer’s name and takes no turn away', () => {
    const added = addCombatant(fight('A1 >B'), { id: 'C', name: ' Orc ' });
    expect([shown(added), added.value.encounter.combatants[2].name]).toEqual(['A1 >B C @1', 'Orc']);
  });

  it('refuses an empty name, a second entry and an unknown combatant', () => {
    const encounter = fight('A');
    expect(codeOf(addCombatant(encounter, { id: 'B', name: ' ' }))).toBe('invalid-name');
    expect(codeOf(addCombatant(encounter, { id: 'A', name: 'A' }))).toBe('duplicate-combatant');
    for (const transition of [removeCombatant, setDefeated, moveTurn])
      expect(codeOf(transition(encounter, 'Z', 1))).toBe('combatant-not-found');
  });
});
