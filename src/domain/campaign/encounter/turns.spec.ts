import { TestFight } from '../../testing/fight.js';
import { codeOf } from '../../testing/results.js';
import { renameCharacter } from '../sheet/sheet-commands.js';
import { undoAction } from '../undo.js';
import {
  addMonsters,
  addParty,
  dismissCombatant,
  markDefeated,
  nameCombatant,
} from './commands/combatants.js';
import { giveEffect } from './commands/effects.js';
import {
  createEncounter,
  endEncounter,
  nextTurn,
  openEncounter,
  planEncounter,
  previousTurn,
  startFight,
} from './commands/encounter.js';
import { enterInitiative, rollForMissing, swapInTie } from './commands/initiative.js';
import { currentEncounter, isTurnOf } from './queries/current-encounter.js';

let fight, gm, tablet, ann, id;
function begin(line, ruleset?) {
  fight = new TestFight(line, ruleset);
  ({ gm, tablet, ann, id } = fight);
}
const remove = (label) => gm.run(dismissCombatant(id, fight.idOf(label)));
const setTo = (label, value) => gm.run(enterInitiative(id, fight.idOf(label), value));
const initiatives = (device = gm) => fight.order(device).combatants.map(({ initiative }) => initiative);

describe('faults that other trackers have', () => {
  it('removing the last, active combatant gives the top the next round', () => {
    begin('A20 B15 >C10');
    remove('C');
    expect([fight.shown(), fight.shown(ann)]).toEqual(['>A B @2', '>A B @2']);
  });

  it('removing another of a tie moves no turn', () => {
    begin('A20 >B20 C20 D20');
    remove('A');
    expect(fight.shown()).toBe('>B C D @1');
    fight.next();
    expect(fight.shown()).toBe('B >C D @1');
  });

  it('rolling for those missing leaves a 0 alone', () => {
    begin('A0 B');
    gm.faces = [7, 19];
    const rolls = gm.run(rollForMissing(id)).filter(({ type }) => type === 'roll.made');
    expect(rolls.map(({ payload }) => payload.character.name)).toEqual(['B']);
    expect([fight.shown(), initiatives()]).toEqual(['B A @1', [7, 0]]);
  });

  it('a defeated top of the order is skipped into the next round', () => {
    begin('A20 B15 >C10');
    gm.run(markDefeated(id, fight.idOf('A'), true));
    fight.next();
    expect(fight.shown()).toBe('xA >B C @2');
  });

  it('a new initiative moves no turn and ticks no effect', () => {
    begin('A20 >B15 C10');
    gm.run(giveEffect(id, [fight.idOf('A')], 'Dazed', { anchor: fight.idOf('C'), edge: 'start', turns: 1 }));
    setTo('C', 25);
    expect(fight.shown()).toBe('C A(Dazed) >B @1');
  });

  it('two GM devices that press next from the same turn pass one turn', () => {
    begin('>A B C');
    gm.run(nextTurn(id));
    tablet.run(nextTurn(id));
    fight.sync();
    expect([fight.shown(), fight.shown(tablet), fight.shown(ann)]).toEqual(Array(3).fill('A >B C @1'));
  });
});

describe('a shared encounter', () => {
  beforeEach(() => begin('>Ann B C'));

  it('adds each character once, under its present name', () => {
    expect(gm.run(addParty(id))).toEqual([]);
    ann.run(renameCharacter(fight.idOf('Ann'), 'Ada'));
    expect(fight.shown(ann)).toBe('>Ada B C @1');
  });

  it('adds a character once when two devices add it, and keeps it when one of them undoes that', () => {
    remove('Ann');
    fight.sync();
    const [first] = [gm, tablet].map((device) => device.run(addParty(id)));
    fight.sync();
    gm.run(undoAction(first));
    expect(fight.shown(ann)).toBe('>B C Ann @1');
  });

  it('tells a player what is theirs', () => {
    const { combatants, next, canGoBack } = fight.order(ann);
    expect([combatants.map(({ mayEdit }) => mayEdit), next.name, canGoBack]).toEqual([
      [true, false, false],
      'B',
      false,
    ]);
    expect([isTurnOf(ann.state, 'ann'), isTurnOf(ann.state, 'gm')]).toEqual([true, false]);
  });

  it('replays set and cleared initiatives, the defeated and new names', () => {
    setTo('C', 0);
    setTo('B', 9);
    setTo('B', undefined);
    gm.run(markDefeated(id, fight.idOf('C'), true));
    gm.run(nameCombatant(id, fight.idOf('B'), ' Boss '));
    fight.next();
    expect(fight.shown(ann)).toBe('xC >Boss Ann @2');
    expect(codeOf(gm.attempt(enterInitiative(id, fight.idOf('C'), 1.5)))).toBe('invalid-initiative');
    expect(codeOf(gm.attempt(enterInitiative(id, 'nobody', 1)))).toBe('combatant-not-found');
  });

  it('keeps the order that the GM gave a tie', () => {
    gm.run(swapInTie(id, fight.idOf('C'), -1));
    gm.run(swapInTie(id, fight.idOf('Ann'), 1));
    gm.run(addMonsters(id, { name: 'D' }));
    setTo('D', 1);
    expect(fight.shown(ann)).toBe('D C >Ann B @1');
    for (const [label, direction] of [
      ['C', -1],
      ['B', 1],
    ])
      expect(codeOf(gm.attempt(swapInTie(id, fight.idOf(label), direction)))).toBe('not-tied');
  });

  it('is not rewound by a stale device, though it is by previous', () => {
    fight.next(4);
    gm.run(previousTurn(id));
    tablet.now = 9e9;
    tablet.run(nextTurn(id));
    fight.sync();
    expect(fight.shown(tablet)).toBe('>Ann B C @2');
  });

  it('passes on a turn that was given to someone whom another device had removed', () => {
    remove('B');
    remove('C');
    tablet.now = 9e9;
    tablet.run(nextTurn(id));
    expect(fight.shown(ann)).toBe('>Ann @2');
  });

  it('gives the turn back when the active combatant’s removal is undone', () => {
    const removal = remove('Ann');
    expect(fight.shown(ann)).toBe('>B C @1');
    gm.run(undoAction(removal));
    expect(fight.shown(ann)).toBe('>Ann B C @1');
  });

  it('leaves the turn where it is when the fight has moved on before the undo', () => {
    const removal = remove('Ann');
    fight.next();
    gm.run(undoAction(removal));
    expect(fight.shown()).toBe('Ann B >C @1');
  });

  it('passes the turn on when the arrival of whoever has it is undone', () => {
    setTo('Ann', 20);
    const arrival = gm.run(addMonsters(id, { name: 'G' }));
    setTo('G', 10);
    fight.next();
    gm.run(undoAction(arrival));
    expect(fight.shown()).toBe('Ann >B C @1');
  });

  it('gives way to a new one, even on a clock that was set back, and can be resumed', () => {
    gm.now = 1;
    gm.run(createEncounter('Later'));
    expect(currentEncounter(gm.state).secret.title).toBe('Later');
    gm.run(openEncounter(id));
    expect(
      gm.state
        .list('encounter')
        .filter(({ ended }) => !ended)
        .map((each) => each.id),
    ).toEqual([id]);
  });

  it('keeps the initiative that a player entered offline over one that was rolled for them', () => {
    ann.run(enterInitiative(id, fight.idOf('Ann'), 19));
    gm.now = 9e9;
    gm.run(rollForMissing(id));
    fight.sync();
    expect(initiatives()).toEqual([19, 1, 1]);
  });

  it('takes no more play once it has ended', () => {
    gm.run(endEncounter(id));
    expect(codeOf(gm.attempt(addMonsters(id, { name: 'Lich' })))).toBe('encounter-ended');
  });

  it('undoes the end', () => {
    const end = gm.run(endEncounter(id));
    expect([currentEncounter(gm.state), isTurnOf(gm.state, 'ann')]).toEqual([undefined, false]);
    gm.run(undoAction(end));
    expect(currentEncounter(gm.state).id).toBe(id);
  });
});

describe('initiative that is rolled each round', () => {
  beforeEach(() => {
    begin('Ann20 ?Wight15 >Orc10', 'rolemaster');
    gm.run(planEncounter(id, { rollsEachRound: true }));
    fight.sync();
  });

  it('is cleared after the last turn, and rolled for those who lack it at the start', () => {
    expect([fight.order().next, fight.order(ann).next]).toEqual([undefined, undefined]);
    fight.next();
    expect([fight.shown(ann), initiatives()]).toEqual(['Ann Orc @2', Array(3).fill(undefined)]);
    setTo('Ann', 5);
    gm.faces = [1, 2, 9, 9];
    gm.run(startFight(id));
    expect([fight.shown(), initiatives()]).toEqual(['>Orc Ann ?Wight @2', [18, 5, 3]]);
    expect(codeOf(gm.attempt(previousTurn(id)))).toBe('at-first-turn');
  });

  it('comes back when that move is undone', () => {
    gm.run(undoAction(gm.run(nextTurn(id))));
    expect([fight.shown(), initiatives(), fight.shown(ann)]).toEqual([
      'Ann ?Wight >Orc @1',
      [20, 15, 10],
      'Ann >Orc @1',
    ]);
  });

  it('is not cleared a second time by a device that was behind', () => {
    fight.next();
    setTo('Ann', 5);
    setTo('Wight', 4);
    tablet.now = 9e9;
    tablet.run(nextTurn(id));
    fight.sync();
    expect(initiatives()).toEqual([5, 4, undefined]);
  });

  it('is not rolled again for a running round by a device that was behind', () => {
    fight.next();
    fight.sync();
    gm.faces = [9, 9, 5, 5, 2, 2];
    gm.run(startFight(id));
    tablet.now = 9e9;
    tablet.run(startFight(id));
    fight.sync();
    expect(initiatives()).toEqual([18, 10, 4]);
  });

  it('is cleared too when the last to act is removed', () => {
    remove('Orc');
    expect([fight.shown(), initiatives()]).toEqual(['Ann ?Wight @2', [undefined, undefined]]);
  });

  it('stays the habit in the next encounter', () => {
    gm.run(createEncounter('Next'));
    expect(currentEncounter(gm.state).secret.rollsEachRound).toBeTrue();
  });
});
