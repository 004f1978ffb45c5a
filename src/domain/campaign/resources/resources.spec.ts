import { TestPlayer } from '../../testing/player.js';
import { codeOf } from '../../testing/results.js';
import { previousTurn } from '../encounter/commands/encounter.js';
import { costsToReturn, returnCosts } from '../rolls/strike-commands.js';
import { undoAction } from '../undo.js';
import { affectCharacter, giveCondition } from '../workflows/own-state.js';
import { openConditionsOf, rest } from '../workflows/rest.js';
import { createResource, editResource, spendResource } from './resource-commands.js';

const on = (when, amount = 'all', more = {}) => [{ when, amount, ...more }];

describe('a resource', () => {
  let ann, fight, gm, phone, slots;
  beforeEach(() => {
    ann = new TestPlayer();
    ({ fight, phone } = ann);
    ({ gm } = fight);
    slots = ann.addResource('Slots', 4, on('long-rest'));
    fight.sync();
  });
  const everywhere = (id) => {
    fight.sync();
    return [...new Set(fight.devices.map((device) => ann.left(id, device)))];
  };

  it('is spent twice by two devices, can go below zero, and is given back by an undo', () => {
    const [spent] = [phone, gm].map((device) => device.run(spendResource(slots, 1)));
    expect(everywhere(slots)).toEqual([2]);
    phone.run(spendResource(slots, 3));
    expect(everywhere(slots)).toEqual([-1]);
    phone.run(undoAction(spent));
    expect(everywhere(slots)).toEqual([0]);
    phone.run(spendResource(slots, -9));
    expect(everywhere(slots)).toEqual([4]);
  });

  it('is spent by the roll that costs it, and given back once however many devices do so', () => {
    const spell = ann.addSkill('Fireball', '8d6', { cost: { resource: slots, amount: 1 } });
    const roll = ann.roll(spell) && ann.roll(spell);
    expect([roll.record.spent, everywhere(slots)]).toEqual([[{ id: slots, name: 'Slots', amount: 1 }], [2]]);
    expect(costsToReturn(fight.bo.state, fight.bo.actor, [roll])).toEqual([]);
    for (const device of [phone, gm]) device.run(returnCosts([roll]));
    expect([everywhere(slots), costsToReturn(phone.state, phone.actor, [roll])]).toEqual([[3], []]);
  });

  it('is refilled by the rest that it names, and by a longer one', () => {
    const ids = [
      slots,
      ann.addResource('Ki', 5, on('short-rest')),
      ann.addResource('Hit dice', 5, on('long-rest', 'half')),
      ann.addResource('Wand', 7, on('long-rest', 2)),
      ann.addResource('Gold', null, [], 5),
    ];
    const after = (length) => {
      for (const id of ids) phone.run(spendResource(id, ann.left(id)));
      phone.run(rest([ann.id], length));
      return ids.map((id) => ann.left(id));
    };
    expect([after('short'), after('long'), after('long')]).toEqual([
      [0, 5, 0, 0, 0],
      [4, 5, 2, 2, 0],
      [4, 5, 2, 2, 0],
    ]);
  });

  it('counts one rest on two devices once, with what was spent in between', () => {
    const dice = ann.addResource('Hit dice', 6, on('long-rest', 'half'), 0);
    for (const change of [
      { op: 'maximum', amount: 20 },
      { op: 'damage', amount: 15 },
      { op: 'count', counter: 'exhaustion', amount: 3 },
    ])
      phone.run(affectCharacter(ann.id, change));
    fight.sync();
    [phone.now, gm.now] = [5000, 65_000];
    for (const command of [
      rest([ann.id], 'long'),
      spendResource(slots, 1),
      affectCharacter(ann.id, { op: 'damage', amount: 2 }),
    ])
      phone.run(command);
    gm.run(rest([ann.id], 'long'));
    expect([everywhere(dice), everywhere(slots)]).toEqual([[3], [3]]);
    const { damage, counters } = ann.status().vitals;
    expect([damage, counters.exhaustion]).toEqual([2, 2]);
  });

  it('counts a rest of its own on a device that was away for hours', () => {
    gm.run(rest([ann.id], 'long'));
    phone.now += 2 * 3_600_000;
    for (const command of [spendResource(slots, 4), rest([ann.id], 'long')]) phone.run(command);
    expect(everywhere(slots)).toEqual([4]);
  });

  it('is refilled once at its owner’s turn, or by a recharge roll', () => {
    const [reactions, breath] = [
      ann.addResource('Parries', 3, on('turn', 1), 0),
      ann.addResource('Breath', 1, on('recharge', 'all', { from: 5 }), 0),
    ];
    fight.sync();
    gm.faces = [4, 4, 5];
    fight.next(2);
    gm.run(previousTurn(fight.id));
    fight.next();
    expect([everywhere(reactions), everywhere(breath)]).toEqual([[1], [0]]);
    fight.next(2);
    expect([everywhere(reactions), everywhere(breath)]).toEqual([[2], [1]]);
  });

  it('keeps what is left through a change of its maximum', () => {
    phone.run(spendResource(slots, 1));
    const lefts = [
      { maximum: 6 },
      { maximum: 3 },
      { maximum: null, refills: [] },
      { left: 40 },
      { maximum: 50 },
    ].map((edits) => phone.run(editResource(slots, edits)) && ann.left(slots));
    expect(lefts).toEqual([5, 3, 3, 40, 40]);
  });

  it('takes the same correction from two devices once', () => {
    const gold = ann.addResource('Gold', null, [], 100);
    for (const [edits, left] of [
      [{ left: 40 }, 40],
      [{ maximum: 50 }, 40],
    ]) {
      fight.sync();
      for (const device of [phone, gm]) device.run(editResource(gold, edits));
      expect(everywhere(gold)).toEqual([left]);
    }
  });

  it('names the field that is wrong, and is its owner’s alone', () => {
    const fieldOf = (input) =>
      phone.attempt(createResource(ann.id, { name: 'A', maximum: 2, refills: [], ...input })).error.field;
    expect(
      [
        { maximum: 0 },
        { left: 3 },
        { maximum: null, refills: on('long-rest') },
        { refills: on('turn', NaN) },
      ].map(fieldOf),
    ).toEqual(['maximum', 'left', 'long-rest', 'turn']);
    expect(codeOf(fight.bo.attempt(spendResource(slots, 1)))).toBe('forbidden');
  });
});

describe('a rest', () => {
  it('ends timed effects and the conditions that do not stay, and one undo takes it all back', () => {
    const ann = new TestPlayer();
    const { phone } = ann;
    for (const [name, duration] of [['Poisoned'], ['Prone'], ['Bless', { edge: 'end', turns: 10 }]])
      phone.run(giveCondition(ann.id, name, duration));
    const rested = phone.run(rest([ann.id], 'short', openConditionsOf(phone.state, [ann.id]).slice(1)));
    expect(ann.status().effects.map(({ name }) => name)).toEqual(['Poisoned']);
    phone.run(undoAction(rested));
    expect(ann.status().effects.length).toBe(3);
  });

  it('lowers exhaustion once, and not again when its copy from another device arrives', () => {
    const { phone, fight, id } = new TestPlayer();
    const exhaust = (amount) =>
      phone.run(affectCharacter(id, { op: 'count', counter: 'exhaustion', amount }));
    exhaust(1);
    fight.sync();
    [phone.now, fight.gm.now] = [5000, 9000];
    for (const device of [phone, fight.gm]) device.run(rest([id], 'long'));
    exhaust(2);
    fight.sync();
    expect(fight.place('Ann').vitals.counters).toEqual({ exhaustion: 2 });
  });

  it('heals only in 5e, and never the dead', () => {
    const damageAfterRest = (ruleset, ...more) => {
      const ann = new TestPlayer(ruleset);
      for (const change of [{ op: 'maximum', amount: 9 }, { op: 'damage', amount: 9 }, ...more])
        ann.phone.run(affectCharacter(ann.id, change));
      ann.phone.run(rest([ann.id], 'long'));
      return ann.status().vitals.damage;
    };
    expect([
      damageAfterRest('dnd5e'),
      damageAfterRest('rolemaster'),
      damageAfterRest('dnd5e', { op: 'death-save', successes: 0, failures: 3 }),
    ]).toEqual([0, 9, 9]);
  });
});
