import { TestFight } from '../../testing/fight.js';
import { skill } from '../../testing/replica.js';
import { hitPointsOf } from '../../vitals.js';
import { createSkill } from '../sheet/sheet-commands.js';
import { undoAction } from '../undo.js';
import { settleOwnDueDamage } from '../workflows/own-state.js';
import { rollOnServer } from '../workflows/roll-on-server.js';
import { addMonsters, addParty, dismissCombatant, nameCombatant, setHidden } from './commands/combatants.js';
import { endEffect, giveEffect } from './commands/effects.js';
import { endEncounter, prepareEncounter, previousTurn, startFight } from './commands/encounter.js';
import { enterInitiative } from './commands/initiative.js';
import { publishDerived } from './commands/publish-derived.js';
import { settleDueDamage } from './commands/vitals.js';
import { characterStatusOf } from './queries/status.js';

describe('the tracker', () => {
  it('undoes damage to the party in a prepared encounter, and not the adding', () => {
    const fight = new TestFight('Ann');
    fight.id = fight.gm.make(prepareEncounter('Later'));
    fight.gm.run(addParty(fight.id));
    fight.affect('Ann', { op: 'damage', amount: 6 });
    const [last] = fight.history();
    expect([last.text, JSON.stringify(fight.publicChanges()).includes(fight.id)]).toEqual([
      'Ann took 6',
      false,
    ]);
    fight.gm.run(undoAction(last.changes));
    expect([fight.place('Ann').vitals.damage, fight.history()[0].undone]).toEqual([0, true]);
  });

  it('has begun for the players when a hidden boss has the first turn', () => {
    const fight = new TestFight('>?Boss25 Ann12');
    const initiative = fight.ann.make(createSkill(fight.idOf('Ann'), skill('Initiative', '1d20')));
    fight.ann.run(rollOnServer({ skillId: initiative }));
    const { started, now } = fight.order(fight.ann);
    expect([started, now, fight.place('Ann', fight.ann).initiative]).toEqual([true, undefined, 12]);
    fight.gm.run(undoAction(fight.history().find(({ text }) => text.includes('Boss’s turn')).changes));
    fight.sync();
    expect(fight.order(fight.ann).started).toBeFalse();
  });

  it('keeps an initiative against a tap from a phone that has not heard of the start', () => {
    const fight = new TestFight('?Boss25 Ann12');
    const initiative = fight.ann.make(createSkill(fight.idOf('Ann'), skill('Initiative', '1d20')));
    fight.gm.run(startFight(fight.id));
    fight.ann.now = fight.gm.now + 1000;
    fight.ann.run(rollOnServer({ skillId: initiative }));
    fight.sync();
    expect(fight.place('Ann', fight.ann).initiative).toBe(12);
  });

  describe('with four hidden goblins', () => {
    let fight, ids;
    const labels = (device = fight.gm) => {
      fight.sync();
      return ids.map((id) => fight.order(device).combatants.find((each) => each.id === id)?.label);
    };

    beforeEach(() => {
      fight = new TestFight('>Ann20');
      fight.gm.run(addMonsters(fight.id, { name: 'Goblin', count: 4, hidden: true }));
      ids = [1, 2, 3, 4].map((number) => fight.idOf(`Goblin ${number}`));
      ids.forEach((id, index) => fight.gm.run(enterInitiative(fight.id, id, index)));
    });

    it('keeps their numbers through a removal and a reveal, in the history too', () => {
      fight.affect('Goblin 2', { op: 'damage', amount: 2 });
      fight.affect('Goblin 4', { op: 'damage', amount: 4 });
      fight.gm.run(dismissCombatant(fight.id, ids[1]));
      fight.gm.run(setHidden(fight.id, [ids[3], ids[2], ids[0]], false));
      for (const device of fight.devices)
        expect(labels(device)).toEqual(['Goblin 1', undefined, 'Goblin 3', 'Goblin 4']);
      expect(
        fight
          .history()
          .slice(1, 4)
          .map(({ text }) => text),
      ).toEqual(['Goblin 2 left', 'Goblin 4 took 4', 'Goblin 2 took 2']);
    });

    it('shows the players no gap while a lower number is hidden, and then the GM’s numbers', () => {
      fight.gm.run(setHidden(fight.id, [ids[1], ids[3]], false));
      expect(labels(fight.ann)).toEqual([undefined, 'Goblin 1', undefined, 'Goblin 2']);
      expect([labels()[3], fight.place('Goblin 4').playersNumber]).toEqual(['Goblin 4', 2]);
      fight.gm.run(setHidden(fight.id, [ids[0], ids[2]], false));
      expect(labels(fight.ann)).toEqual(['Goblin 1', 'Goblin 2', 'Goblin 3', 'Goblin 4']);
    });

    it('gives a newcomer no number that the players still know', () => {
      fight.gm.run(setHidden(fight.id, ids, false));
      fight.gm.run(setHidden(fight.id, [ids[3]], true));
      fight.gm.run(nameCombatant(fight.id, ids[3], 'Boss'));
      fight.gm.run(addMonsters(fight.id, { name: 'Goblin' }));
      expect([fight.shown(fight.ann).includes('Goblin 5'), fight.place('Goblin 5').playersNumber]).toEqual([
        true,
        undefined,
      ]);
      expect(fight.gm.run(publishDerived)).toEqual([]);
    });

    it('gives different numbers to goblins that two GMs add apart', () => {
      for (const device of [fight.gm, fight.tablet]) {
        if (device === fight.gm) fight.sync();
        device.run(addMonsters(fight.id, { name: 'Goblin' }));
      }
      fight.sync();
      expect(fight.shown()).toBe(fight.shown(fight.tablet));
      expect(new Set(fight.order().combatants.map(({ label }) => label)).size).toBe(7);
    });
  });

  it('owes bleeding past the end of its round and of the fight, until it is applied or dismissed', () => {
    const fight = new TestFight('>Ann20 Orc10', 'rolemaster');
    for (const name of ['Ann', 'Orc']) fight.affect(name, { op: 'count', counter: 'bleeding', amount: 3 });
    fight.next(2);
    expect(['Ann', 'Orc'].map((name) => fight.place(name).dueDamage.amount)).toEqual([6, 3]);
    fight.gm.run(previousTurn(fight.id));
    expect(fight.place('Orc').dueDamage.amount).toBe(3);
    fight.next();
    fight.gm.run(
      settleDueDamage(fight.id, fight.idOf('Orc'), fight.place('Orc').dueDamage.rounds, 'dismiss'),
    );
    expect([fight.place('Orc').dueDamage, fight.place('Orc').vitals.damage]).toEqual([undefined, 0]);
    const ann = fight.idOf('Ann');
    fight.gm.run(endEncounter(fight.id));
    fight.sync();
    for (const device of [fight.gm, fight.ann])
      device.run(settleOwnDueDamage(ann, characterStatusOf(device.state, ann).dueDamage.rounds, 'apply'));
    fight.sync();
    const { vitals, dueDamage } = characterStatusOf(fight.ann.state, ann);
    expect([vitals.damage, dueDamage]).toEqual([6, undefined]);
  });

  it('tells each round of bleeding that one tap applies', () => {
    const fight = new TestFight('>Orc10 Ann5', 'rolemaster');
    fight.affect('Orc', { op: 'count', counter: 'bleeding', amount: 3 });
    fight.next(4);
    fight.gm.run(settleDueDamage(fight.id, fight.idOf('Orc'), fight.place('Orc').dueDamage.rounds, 'apply'));
    expect(fight.history()[0].text).toBe('Orc took 3, 3 times');
  });

  it('leaves a dead character dead when their maximum is raised', () => {
    const fight = new TestFight('>Ann20 Orc10');
    for (const change of [
      { op: 'maximum', amount: 10 },
      { op: 'damage', amount: 20 },
      { op: 'maximum', amount: 15 },
    ])
      fight.affect('Ann', change);
    const { vitals, defeated } = fight.place('Ann');
    expect([vitals.maximum, hitPointsOf(vitals), vitals.failures, defeated]).toEqual([15, 0, 3, true]);
  });

  it('brings an effect that a hidden monster times back for everyone on Previous', () => {
    const fight = new TestFight('>Ann20 ?Stalker15 Bo10');
    fight.gm.run(
      giveEffect(fight.id, [fight.idOf('Ann')], 'Dazed', {
        anchor: fight.idOf('Stalker'),
        edge: 'end',
        turns: 1,
      }),
    );
    fight.next(2);
    expect(fight.shown(fight.ann)).toBe('Ann >Bo @1');
    fight.gm.run(previousTurn(fight.id));
    expect(fight.shown(fight.ann)).toBe('>Ann(Dazed) Bo @1');
  });

  it('never has a condition twice, and keeps the longer', () => {
    const fight = new TestFight('>Ann20 Orc10');
    const give = (turns, device = fight.gm) =>
      device.run(giveEffect(fight.id, [fight.idOf('Orc')], 'Prone', turns && { edge: 'end', turns }));
    give(2);
    expect(give(1)).toEqual([]);
    give(3);
    expect(fight.place('Orc').marks).toEqual(['Prone 3']);
    give(undefined, fight.tablet);
    fight.sync();
    expect(fight.place('Orc').marks).toEqual(['Prone']);
    fight.gm.run(endEffect(fight.id, fight.idOf('Orc'), fight.place('Orc').effects[0].id));
    expect(fight.place('Orc').marks).toEqual([]);
  });
});
