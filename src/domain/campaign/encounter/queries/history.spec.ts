import { TestFight } from '../../../testing/fight.js';
import { undoAction } from '../../undo.js';
import {
  addMonsters,
  dismissCombatant,
  nameCombatant,
  setHidden,
  writeNotes,
} from '../commands/combatants.js';
import { endEffect, giveEffect } from '../commands/effects.js';
import { createEncounter, endEncounter, openEncounter, planEncounter } from '../commands/encounter.js';
import { enterInitiative, leavePack, swapInTie } from '../commands/initiative.js';
import { settleSave } from '../commands/vitals.js';

describe('the history of a fight', () => {
  let fight, gm, ann, id;
  beforeEach(() => {
    fight = new TestFight('>Ann20 ?Stalker15 Orc15');
    ({ gm, ann, id } = fight);
  });
  const texts = (device?) =>
    fight
      .history(device)
      .map(({ text }) => text)
      .reverse();
  const of = (label) => fight.idOf(label);

  it('tells the GM every action, oldest last', () => {
    expect(texts()).toEqual([
      'The encounter came to the table',
      'Ann joined',
      'Ann: initiative 20',
      'Stalker joined',
      'Stalker: initiative 15',
      'Orc joined',
      'Orc: initiative 15',
      'Round 1: Ann’s turn',
    ]);
  });

  it('has words for whatever can be done', () => {
    const affect = (label, change) => () => fight.affect(label, change);
    const run = (command) => () => gm.run(command());
    const STEPS = [
      [() => fight.next(), 'Round 1: Stalker’s turn'],
      [run(() => swapInTie(id, of('Orc'), -1)), 'A tie was reordered'],
      [run(() => setHidden(id, [of('Stalker')], false)), 'Stalker was revealed'],
      [run(() => swapInTie(id, of('Orc'), 1)), 'Stalker goes before Orc'],
      [affect('Orc', { op: 'maximum', amount: 9 }), 'Orc: maximum HP 9'],
      [affect('Orc', { op: 'damage', amount: 9 }), 'Orc took 9'],
      [affect('Orc', { op: 'heal', amount: 2 }), 'Orc healed 2'],
      [affect('Orc', { op: 'describe', defence: '13' }), 'Orc: statistics changed'],
      [affect('Ann', { op: 'set', amount: 8 }), 'Ann: HP set to 8'],
      [affect('Ann', { op: 'temporary', amount: 2 }), 'Ann: 2 temporary HP'],
      [affect('Ann', { op: 'count', counter: 'exhaustion', amount: 2 }), 'Ann: Exhaustion 2'],
      [
        run(() => giveEffect(id, [of('Ann'), of('Orc')], 'Concentrating')),
        'Ann: Concentrating; Orc: Concentrating',
      ],
      [run(() => endEffect(id, of('Orc'), fight.place('Orc').effects[0].id)), 'Orc: Concentrating removed'],
      [affect('Ann', { op: 'damage', amount: 1 }), 'Ann took 1'],
      [
        run(() => settleSave(id, of('Ann'), fight.place('Ann').saves[0].id, 'kept')),
        'Ann rolled to keep an effect',
      ],
      [affect('Ann', { op: 'death-save', successes: 1, failures: 0 }), 'Ann made a death save'],
      [affect('Ann', { op: 'death-save', successes: 0, failures: 2 }), 'Ann failed two death saves'],
      [run(() => enterInitiative(id, of('Orc'), undefined)), 'Orc: initiative cleared'],
      [run(() => writeNotes(id, of('Orc'), 'Angry')), 'Notes on Orc'],
      [run(() => nameCombatant(id, of('Orc'), 'Grush')), 'Renamed to Grush'],
      [
        run(() => addMonsters(id, { name: 'Rat', count: 6 })),
        'Rat 1 joined; Rat 2 joined; Rat 3 joined; Rat 4 joined; and 2 more',
      ],
      [run(() => leavePack(id, of('Rat 1'))), 'Rat 1 has its own initiative'],
      [run(() => setHidden(id, [of('Rat 2')], true)), 'Rat 2 was hidden'],
      [run(() => dismissCombatant(id, of('Stalker'))), 'Stalker left'],
      [run(() => planEncounter(id, { rollsEachRound: true })), 'Initiative is rolled each round'],
      [run(() => planEncounter(id, { title: 'Cellar' })), 'Renamed the encounter to Cellar'],
      [run(() => endEncounter(id)), 'The encounter ended'],
      [run(() => openEncounter(id)), 'The encounter was resumed'],
    ];
    for (const [step, text] of STEPS) {
      gm.now += 100;
      step();
      expect(texts().at(-1)).toBe(text);
    }
  });

  it('tells a player only what is public, and lets them undo only their own', () => {
    fight.affect('Orc', { op: 'maximum', amount: 9 });
    fight.next(2);
    ann.now = gm.now + 100;
    fight.affect('Ann', { op: 'damage', amount: 3 }, ann);
    fight.sync();
    expect(texts(ann).slice(-4)).toEqual([
      'Round 1: Ann’s turn',
      'Orc: Unhurt',
      'Round 1: Orc’s turn',
      'Ann took 3',
    ]);
    expect(texts(ann).join()).not.toContain('Stalker');
    expect(
      fight
        .history(ann)
        .filter(({ canUndo }) => canUndo)
        .map(({ text }) => text),
    ).toEqual(['Ann took 3']);
    expect(fight.history()[0].canUndo).toBeTrue();
  });

  it('can be undone step by step back to nothing, also after it has synced', () => {
    fight.next(4);
    const seen = [];
    for (let entry; (entry = fight.history(fight.gm).find(({ canUndo }) => canUndo)); fight.sync()) {
      gm.run(undoAction(entry.changes));
      seen.push(fight.shown());
    }
    expect(seen.slice(0, 5)).toEqual([
      '>Ann ?Stalker Orc @2',
      'Ann ?Stalker >Orc @1',
      'Ann >?Stalker Orc @1',
      '>Ann ?Stalker Orc @1',
      'Ann ?Stalker Orc @1',
    ]);
    expect([seen.at(-1), fight.history().every(({ undone }) => undone)]).toEqual([' @1', true]);
  });

  it('offers no undo for an arrival or a reveal that later actions rest on', () => {
    const undoable = () =>
      fight
        .history()
        .filter(({ text }) => /^Stalker (joined|was)/.test(text))
        .map(({ canUndo }) => canUndo);
    gm.run(setHidden(id, [of('Stalker')], false));
    expect(undoable()).toEqual([true, false]);
    gm.now += 100;
    gm.run(enterInitiative(id, of('Stalker'), 3));
    expect(undoable()).toEqual([false, false]);
  });

  it('offers no undo for an end once another encounter is on the table', () => {
    gm.run(endEncounter(id));
    expect(fight.history()[0].canUndo).toBeTrue();
    gm.run(createEncounter('Later'));
    expect(fight.history()[0].canUndo).toBeFalse();
  });

  it('offers no undo for a move that later moves have left behind, nor for the opening', () => {
    fight.next();
    expect(
      fight
        .history()
        .filter(({ canUndo }) => !canUndo)
        .map(({ text }) => text),
    ).toEqual(['Round 1: Ann’s turn', 'The encounter came to the table']);
  });
});
