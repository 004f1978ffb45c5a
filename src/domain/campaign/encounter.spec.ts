import fc from 'fast-check';
import { foldAll, merge, Replica, seatTable } from '../testing/replica.js';
import { codeOf, SEEDED } from '../testing/results.js';
import {
  addNamedCombatant,
  addParty,
  createEncounter,
  dismissCombatant,
  endEncounter,
  enterInitiative,
  markDefeated,
  nextTurn,
  previousTurn,
  startFight,
} from './commands/encounter.js';
import { createCharacter } from './commands/characters.js';
import { renameCharacter } from './commands/sheet.js';
import { undoAction } from './commands/undo.js';
import { currentEncounter, isTurnOf } from './queries.js';
import { turnOrderOf } from './turn-order.js';

describe('a shared encounter', () => {
  let gm, tablet, ann, fight, A, B, C;
  const orderOn = ({ state, actor }) => turnOrderOf(state, currentEncounter(state), actor);
  const shown = (replica) => {
    const { places, now, round } = orderOn(replica);
    return `${places.map((place) => (place === now ? '>' : '') + place.name).join(' ')} @${round}`;
  };
  const undoing = (replica, command) => {
    const before = replica.state;
    return undoAction(replica.run(command), before);
  };

  beforeEach(() => {
    ({ gm, ann } = seatTable());
    tablet = new Replica('campaign', { id: 'second-gm', role: 'gm' });
    ann.run(createCharacter('A'));
    merge(gm, ann);
    fight = gm.make(createEncounter('Ambush'));
    gm.run(addParty(fight));
    gm.run(addNamedCombatant(fight, 'B'));
    gm.run(addNamedCombatant(fight, 'C'));
    [A, B, C] = orderOn(gm).places.map(({ id }) => id);
    gm.run(startFight(fight));
    merge(gm, ann, tablet);
  });

  it('adds each character once, under its present name', () => {
    expect(gm.run(addParty(fight))).toEqual([]);
    ann.run(renameCharacter(ann.state.list('character')[0].id, 'Ada'));
    expect(shown(ann)).toBe('>Ada B C @1');
  });

  it('tells a player what is theirs', () => {
    const { places, next, canGoBack } = orderOn(ann);
    expect([places.map(({ mayEdit }) => mayEdit), next.name, canGoBack]).toEqual([
      [true, false, false],
      'B',
      false,
    ]);
    expect([isTurnOf(ann.state, 'ann'), isTurnOf(ann.state, 'gm')]).toEqual([true, false]);
  });

  it('replays set and cleared initiatives, and the defeated', () => {
    gm.run(enterInitiative(fight, C, 0));
    gm.run(enterInitiative(fight, B, 9));
    gm.run(enterInitiative(fight, B, undefined));
    gm.run(markDefeated(fight, C, true));
    gm.run(nextTurn(fight));
    expect(shown(gm)).toBe('C >B A @2');
    expect(codeOf(gm.attempt(enterInitiative(fight, B, 1.5)))).toBe('invalid-initiative');
  });

  it('advances once when two GM devices press next from the same turn', () => {
    gm.run(nextTurn(fight));
    tablet.run(nextTurn(fight));
    merge(gm, tablet);
    expect(shown(gm)).toBe('A >B C @1');
  });

  it('is not rewound by a stale device, though it is by previous', () => {
    for (let turn = 0; turn < 4; turn++) gm.run(nextTurn(fight));
    gm.run(previousTurn(fight));
    tablet.now = 9e9;
    tablet.run(nextTurn(fight));
    merge(gm, tablet);
    expect(shown(tablet)).toBe('>A B C @2');
  });

  it('passes on a turn that was given to someone whom another device had removed', () => {
    gm.run(dismissCombatant(fight, B));
    gm.run(dismissCombatant(fight, C));
    tablet.now = 9e9;
    tablet.run(nextTurn(fight));
    merge(gm, tablet);
    expect(shown(gm)).toBe('>A @2');
  });

  it('gives the turn back when the active combatant’s removal is undone', () => {
    const undo = undoing(gm, dismissCombatant(fight, A));
    expect(shown(gm)).toBe('>B C @1');
    gm.run(undo);
    expect(shown(gm)).toBe('>A B C @1');
  });

  it('leaves the turn where it is when the fight has moved on before the undo', () => {
    const undo = undoing(gm, dismissCombatant(fight, A));
    gm.run(nextTurn(fight));
    gm.run(undo);
    expect(shown(gm)).toBe('A B >C @1');
  });

  it('passes the turn on when the arrival of whoever has it is undone', () => {
    gm.run(enterInitiative(fight, A, 20));
    const undo = undoing(gm, addNamedCombatant(fight, 'G'));
    gm.run(enterInitiative(fight, orderOn(gm).places[3].id, 10));
    gm.run(nextTurn(fight));
    gm.run(undo);
    expect(shown(gm)).toBe('A >B C @1');
  });

  it('gives way to a new one after its end, even on a clock that was set back', () => {
    gm.run(endEncounter(fight));
    gm.now = 1;
    gm.run(createEncounter('Later'));
    expect(currentEncounter(gm.state).name).toBe('Later');
  });

  it('undoes an arrival and the end', () => {
    gm.run(undoing(gm, addNamedCombatant(fight, 'D')));
    const undo = undoing(gm, endEncounter(fight));
    expect([currentEncounter(gm.state), isTurnOf(gm.state, 'ann')]).toEqual([undefined, false]);
    gm.run(undo);
    expect(shown(gm)).toBe('>A B C @1');
  });

  it('folds to one sound order, in whatever order the changes arrive', () => {
    const start = [...gm.changes];
    const who = fc.constantFrom(A, B, C);
    const command = fc.oneof(
      fc.constantFrom(nextTurn(fight), previousTurn(fight), addNamedCombatant(fight, 'D')),
      who.map((id) => dismissCombatant(fight, id)),
      fc
        .tuple(who, fc.option(fc.nat(3), { nil: undefined }))
        .map(([id, value]) => enterInitiative(fight, id, value)),
    );
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.constantFrom(gm, tablet), command, fc.nat(3000))), (steps) => {
        for (const replica of [gm, tablet]) replica.changes = new Map(start);
        for (const [replica, step, now] of steps) {
          replica.now = now;
          if (replica.attempt(step).ok) replica.run(step);
        }
        merge(gm, tablet);
        const { order } = currentEncounter(gm.state);
        expect(currentEncounter(foldAll('campaign', gm.foldable().reverse())).order).toEqual(order);
        expect(order.activeIndex).toBeLessThan(Math.max(1, order.combatants.length));
      }),
      { ...SEEDED, numRuns: 100 },
    );
  });
});
