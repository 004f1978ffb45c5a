import { adjustRoll } from '../../rulesets/adjust.js';
import { rollWith } from '../../rulesets/roll.js';
import { TestFight } from '../../testing/fight.js';
import { altered } from '../../testing/replica.js';
import { codeOf, valueOf } from '../../testing/results.js';
import { hitPointsOf } from '../../vitals.js';
import { admit } from '../admit.js';
import { affectCharacters } from '../sheet/vitals-commands.js';
import { vitalsOf } from '../sheet/vitals-kind.js';
import { undoAction } from '../undo.js';
import { duplicate } from '../workflows/duplicate.js';
import { logRoll } from '../workflows/log-roll.js';
import { addParty, markDefeated } from './commands/combatants.js';
import { giveEffect } from './commands/effects.js';
import { createEncounter } from './commands/encounter.js';
import { publishDerived } from './commands/publish-derived.js';
import { deathSaveRollRequest } from './commands/roll-requests.js';
import { affect, settleSave } from './commands/vitals.js';

let fight, gm, ann, id;
function begin(ruleset?) {
  fight = new TestFight('>Ann Orc', ruleset);
  ({ gm, ann, id } = fight);
  for (const label of ['Ann', 'Orc']) change(label, 'maximum', 30);
  fight.sync();
}
const change = (label, op, amount, device?) => fight.affect(label, { op, amount }, device);
const count = (label, counter, amount) => fight.affect(label, { op: 'count', counter, amount });
function points(label, device?) {
  const { vitals } = fight.place(label, device);
  return `${hitPointsOf(vitals)}${vitals.temporary ? `+${vitals.temporary}` : ''}/${vitals.maximum}`;
}
function wordOnPhone() {
  fight.sync();
  return fight.place('Orc', ann).health;
}

describe('hit points', () => {
  beforeEach(() => begin());

  const RUNS = {
    'set 6, temporary 7, damage 4': '6+3/30',
    'set 6, temporary 7, damage 9': '4/30',
    'temporary 7, temporary 5': '30+7/30',
    'temporary 7, temporary 0': '30/30',
    'temporary 7, damage 3, heal 9': '30+4/30',
    'damage 99, heal 4': '4/30',
    'set 99': '30/30',
    'damage 10, maximum 35': '25/35',
    'damage 10, maximum 25': '20/25',
    'damage 10, maximum 15': '15/15',
    'maximum 0, damage 5, maximum 12': '7/12',
    'maximum 0, damage 5, set 12': '12/12',
  };
  for (const [steps, result] of Object.entries(RUNS)) {
    it(`come to ${result} after ${steps}`, () => {
      for (const [op, amount] of steps.split(', ').map((step) => step.split(' ')))
        for (const label of ['Ann', 'Orc']) change(label, op, Number(amount));
      expect([points('Ann'), points('Orc')]).toEqual([result, result]);
    });
  }

  it('count both what the GM dealt and what the player healed while apart', () => {
    change('Ann', 'set', 20);
    fight.sync();
    change('Ann', 'damage', 5);
    change('Ann', 'heal', 3, ann);
    fight.sync();
    expect([points('Ann'), points('Ann', ann)]).toEqual(['18/30', '18/30']);
  });

  it('are refused unless they are a whole number in range', () => {
    for (const amount of [-1, 1.5, NaN, 100_000])
      expect(codeOf(gm.attempt(affect(id, new Map([[fight.idOf('Orc'), { op: 'damage', amount }]]))))).toBe(
        'invalid-number',
      );
  });

  it('change for several targets as one action, which one undo takes back', () => {
    const hits = new Map(
      [
        ['Ann', 14],
        ['Orc', 30],
      ].map(([label, amount]) => [fight.idOf(label), { op: 'damage', amount }]),
    );
    const fireball = gm.run(affect(id, hits));
    expect([points('Ann'), fight.shown(ann), wordOnPhone()]).toEqual(['16/30', '>Ann xOrc @1', 'Down']);
    gm.run(undoAction(fireball));
    expect([points('Ann'), fight.shown(ann), wordOnPhone()]).toEqual(['30/30', '>Ann Orc @1', 'Unhurt']);
  });

  it('stay with a character between fights and in its copy', () => {
    const character = fight.idOf('Ann');
    change('Ann', 'damage', 12);
    count('Ann', 'exhaustion', 2);
    fight.affect('Ann', { op: 'describe', defence: ' 15 ' });
    fight.id = gm.make(createEncounter('Later'));
    gm.run(affectCharacters(new Map([[character, { op: 'heal', amount: 2 }]])));
    gm.run(addParty(fight.id));
    expect([points('Ann'), fight.place('Ann').vitals.defence]).toEqual(['20/30', '15']);
    const copy = gm.make(duplicate('character', character));
    expect(vitalsOf(gm.state, copy)).toEqual(vitalsOf(gm.state, character));
  });

  it('are copied with their death saves', () => {
    change('Ann', 'damage', 30);
    fight.affect('Ann', { op: 'death-save', successes: 1, failures: 3 });
    const copy = gm.make(duplicate('character', fight.idOf('Ann')));
    expect(vitalsOf(gm.state, copy)).toEqual(jasmine.objectContaining({ successes: 1, failures: 3 }));
  });

  it('cannot be written under another character’s name', () => {
    const [healing] = change('Ann', 'heal', 1, ann);
    expect(admit(altered(healing, { entity: 'elsewhere' }), ann.actor, gm.state).status).toBe('refused');
  });

  it('reach the players as a word for a monster, which is defeated at 0 until it is healed', () => {
    const words = [0, 1, 13, 1, 14, 1].map((amount) => change('Orc', 'damage', amount) && wordOnPhone());
    expect(words).toEqual(['Unhurt', 'Hurt', 'Hurt', 'Bloodied', 'Bloodied', 'Down']);
    change('Orc', 'heal', 1);
    expect([fight.shown(ann), fight.place('Orc', ann).vitals]).toEqual(['>Ann Orc @1', undefined]);
  });

  it('defeat a monster by their sum after a merge or an undo, unless the GM says otherwise', () => {
    const [first] = [gm, fight.tablet].map((device) => change('Orc', 'damage', 15, device));
    fight.sync();
    gm.run(publishDerived);
    expect(fight.shown(ann)).toBe('>Ann xOrc @1');
    gm.run(undoAction(first));
    expect(fight.shown(ann)).toBe('>Ann Orc @1');
    change('Orc', 'damage', 15);
    gm.run(markDefeated(id, fight.idOf('Orc'), false));
    expect(fight.shown(ann)).toBe('>Ann Orc @1');
  });

  it('are told again when a merge changes the word', () => {
    for (const device of [gm, fight.tablet]) change('Orc', 'damage', 10, device);
    expect(wordOnPhone()).toBe('Hurt');
    gm.run(publishDerived);
    expect(wordOnPhone()).toBe('Bloodied');
    expect(fight.tablet.run(publishDerived)).toEqual([]);
  });
});

describe('in 5e', () => {
  beforeEach(() => begin());

  describe('concentration', () => {
    beforeEach(() => gm.run(giveEffect(id, [fight.idOf('Ann')], 'Concentrating')));

    it('calls for a save at 10 or half the damage, temporary hit points or not', () => {
      change('Ann', 'temporary', 50);
      for (const amount of [1, 21, 23, 0]) change('Ann', 'damage', amount);
      expect(fight.place('Ann').saves.map(({ difficulty }) => difficulty)).toEqual([10, 10, 11]);
    });

    it('is kept or lost by the player', () => {
      for (const amount of [1, 2, 3]) change('Ann', 'damage', amount);
      fight.sync();
      const settle = (outcome) =>
        ann.run(settleSave(id, fight.idOf('Ann'), fight.place('Ann', ann).saves[0].id, outcome));
      settle('kept');
      expect([fight.shown(ann), fight.place('Ann').saves.length]).toEqual(['>Ann(Concentrating) Orc @1', 2]);
      const loss = settle('lost');
      expect([fight.shown(ann), fight.place('Ann').saves]).toEqual(['>Ann Orc @1', []]);
      ann.run(undoAction(loss));
      expect(fight.shown(ann)).toBe('>Ann(Concentrating) Orc @1');
    });

    it('is held once, and is said to be broken at 0 or by a condition, for as long as that is so', () => {
      const give = (name) => gm.run(giveEffect(id, [fight.idOf('Ann')], name));
      give('Concentrating');
      expect([fight.shown(), fight.place('Ann').broken]).toEqual(['>Ann(Concentrating) Orc @1', undefined]);
      const blow = change('Ann', 'damage', 30);
      expect(fight.place('Ann').broken.cause).toBe('0 HP');
      gm.run(undoAction(blow));
      give('Paralyzed');
      expect(fight.place('Ann').broken.cause).toBe('Paralyzed');
    });
  });

  describe('death saves', () => {
    function save(face, bonus = 0) {
      const order = valueOf(deathSaveRollRequest(ann.state, ann.state.get('character', fight.idOf('Ann'))));
      const definition = valueOf(adjustRoll(order.definition, { bonus }));
      ann.run(
        logRoll(
          { ...order, definition },
          rollWith(definition, () => face),
        ),
      );
      return tally(ann);
    }
    function tally(device) {
      const { vitals } = fight.place('Ann', device);
      return [vitals.successes, vitals.failures, hitPointsOf(vitals)];
    }
    beforeEach(() => {
      change('Ann', 'damage', 30);
      fight.sync();
    });

    it('succeed from 10, fail twice on a 1, and restore 1 HP on a 20', () => {
      expect(fight.shown()).toBe('>Ann Orc @1');
      expect([save(10), save(1, 9), save(9, 1), save(20, -15)]).toEqual([
        [1, 0, 0],
        [1, 2, 0],
        [2, 2, 0],
        [0, 0, 1],
      ]);
    });

    it('are not failed by a blow that turns out to have come after healing', () => {
      change('Ann', 'heal', 5, ann);
      gm.now = 9e9;
      change('Ann', 'damage', 7);
      fight.sync();
      expect(tally(gm)).toEqual([0, 0, 0]);
    });

    it('take the dead out of the fight, and healing brings a character back', () => {
      for (const face of [1, 2]) save(face);
      fight.sync();
      gm.run(publishDerived);
      expect(fight.shown(ann)).toBe('>xAnn Orc @1');
      change('Ann', 'heal', 1);
      expect(fight.shown(ann)).toBe('>Ann Orc @1');
    });

    it('count damage as a failure, which ends being stable, and are cleared by healing', () => {
      expect([save(9), save(12), save(12), save(12)].at(-1)).toEqual([3, 1, 0]);
      change('Ann', 'damage', 2, ann);
      expect(tally(ann)).toEqual([0, 1, 0]);
      change('Ann', 'heal', 2, ann);
      expect(tally(ann)).toEqual([0, 0, 2]);
    });
  });
});

describe('in Rolemaster, bleeding', () => {
  beforeEach(() => {
    begin('rolemaster');
    count('Orc', 'bleeding', 3);
  });
  const due = () => fight.place('Orc').dueDamage;

  it('counts what two devices add while apart', () => {
    fight.sync();
    for (const device of [gm, fight.tablet])
      fight.affect('Orc', { op: 'tally', counter: 'bleeding', by: 1, most: 99 }, device);
    fight.sync();
    expect([fight.place('Orc').marks, fight.history()[0].text]).toEqual([['Bleeding 5'], 'Orc: Bleeding +1']);
  });

  it('falls due with each turn, and does no damage until it is applied, once for all devices', () => {
    expect(due()).toBeUndefined();
    fight.next();
    expect([due().amount, points('Orc')]).toEqual([3, '30/30']);
    fight.sync();
    const [{ amount, once }] = due().rounds;
    for (const device of [gm, fight.tablet]) fight.affect('Orc', { op: 'damage', amount, once }, device);
    fight.sync();
    expect([due(), points('Orc')]).toEqual([undefined, '27/30']);
    fight.next(2);
    expect(due().amount).toBe(3);
  });
});

describe('in D6, a wound level', () => {
  it('is the word for a monster’s health, and takes it out of the fight from incapacitated on', () => {
    begin('d6');
    count('Orc', 'wounds', 3);
    expect([wordOnPhone(), fight.shown()]).toEqual(['Severely wounded', '>Ann Orc @1']);
    count('Orc', 'wounds', 4);
    expect([wordOnPhone(), fight.shown()]).toEqual(['Incapacitated', '>Ann xOrc @1']);
    expect(() => count('Orc', 'wounds', 7)).toThrowError(/from 0 to 6/);
  });
});
