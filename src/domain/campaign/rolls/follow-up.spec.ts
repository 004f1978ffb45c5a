import { TestPlayer } from '../../testing/player.js';
import { codeOf } from '../../testing/results.js';
import { editSkill } from '../sheet/sheet-commands.js';
import { rollOnServer } from '../workflows/roll-on-server.js';
import { enterInitiative } from '../encounter/commands/initiative.js';
import { callForRoll } from './call-commands.js';
import { currentCall } from './call-queries.js';
import { linkedRolls } from './linked-rolls.js';
import { repetitionOf } from './logged-roll.js';
import { jointTotalOf } from './roll-record.js';
import { strikeRoll, undoRoll } from './strike-commands.js';

describe('an attack', () => {
  let ann, slots, sword;
  const damage = (roll, extras, faces) => ann.roll({ followUp: { roll, kind: 'damage', extras } }, faces);

  beforeEach(() => {
    ann = new TestPlayer();
    slots = ann.addResource('Slots', 2);
    sword = ann.addSkill('Flame tongue', '1d20cs>=19+7', {
      damage: [
        { expression: 'd8 + 3', type: 'Slashing' },
        { expression: '1d6', type: 'fire' },
      ],
      extras: [{ name: 'Smite', expression: '2d8', type: 'radiant', cost: { resource: slots, amount: 1 } }],
    });
  });

  it('deals its parts and extras as one total, with every die doubled after a critical hit', () => {
    ann.addModifier('Mark', '+1d6', { kinds: ['damage'] });
    ann.addModifier('Sharp', '+1', { only: sword });
    const hit = ann.roll(sword, [19]);
    const { record } = damage(hit, ['Smite'], [8, 7, 1, 2, 3, 4, 5, 6, 2, 2]);
    expect(record.breakdown).toBe('8 +7 +3 +1 +2 (fire) +3 +4 +5 +6 (Smite) +2 +2 (Mark) = 43');
    expect(record.damage).toEqual([
      { type: 'slashing', amount: 22 },
      { type: 'fire', amount: 3 },
      { type: 'radiant', amount: 18 },
    ]);
    expect([record.followUp.hit, ann.left(slots)]).toEqual([{ total: 27, marks: ['crit'] }, 1]);
    expect(damage(ann.roll(sword, [18]), [], [8, 1, 1]).record.total).toBe(13);
  });

  it('is one entry in the log, is as private as its hit, and cannot be continued by someone else', () => {
    const hit = ann.roll({ skillId: sword, visibility: 'private' });
    const [between, dealt] = [ann.roll({ expression: 'd4' }), damage(hit, [])];
    expect(linkedRolls(ann.phone.state, [dealt, between, hit])).toEqual([[between], [hit, dealt]]);
    expect([dealt.audience, linkedRolls(ann.phone.state, [{ ...dealt, author: 'bo' }, hit]).length]).toEqual([
      hit.audience,
      2,
    ]);
    ann.fight.sync();
    const attempts = [
      [ann.fight.gm, hit, []],
      [ann.phone, dealt, []],
      [ann.phone, hit, ['Rage']],
    ];
    for (const [device, roll, extras] of attempts)
      expect(codeOf(device.attempt(rollOnServer({ followUp: { roll, kind: 'damage', extras } })))).toBe(
        'cannot-follow',
      );
  });

  it('can have its damage undone, with the cost, and rolled again', () => {
    const hit = ann.roll(sword);
    const mistake = damage(hit, ['Smite']);
    ann.phone.run(undoRoll(mistake));
    const dealt = damage(hit, []);
    expect([ann.left(slots), linkedRolls(ann.phone.state, [dealt, mistake, hit])]).toEqual([
      2,
      [[mistake], [hit, dealt]],
    ]);
  });

  it('is repeated as its skill is now, without a one-off penalty', () => {
    const roll = ann.roll({
      skillId: sword,
      adjustments: { bonus: -5 },
      modifiers: [{ name: 'Cover', value: '-2' }],
    });
    ann.phone.run(editSkill(sword, { formula: { expression: '1d20+9', options: {} } }));
    expect(repetitionOf(ann.phone.state, ann.phone.actor, roll).definition).toEqual({
      ruleset: 'dnd5e',
      expression: '1d20+9',
      options: {},
    });
  });

  it('refuses a detail that cannot be used, and names its field', () => {
    const extra = { name: 'A', expression: '1d6', type: '' };
    const wrong = {
      'damage.0.expression': { damage: [{ expression: '1d8 slashing', type: '' }] },
      'damage.1.expression': { damage: [extra, { expression: 'adv', type: '' }] },
      'extras.1.name': { extras: [extra, extra] },
      'extras.0.cost': { extras: [{ ...extra, cost: { resource: sword, amount: 1 } }] },
      cost: { cost: { resource: slots, amount: 0 } },
      save: { save: { ability: 'Luck', difficulty: 13, onSuccess: 'half' } },
    };
    expect(
      Object.values(wrong).map((input) => ann.phone.attempt(editSkill(sword, input)).error.field),
    ).toEqual(Object.keys(wrong));
    expect(codeOf(ann.phone.attempt(editSkill(sword, { damage: [{ expression: '1d4-1', type: '' }] })))).toBe(
      'negative-modifier',
    );
  });
});

describe('a Character Point', () => {
  let ann, points, dodge;
  const spend = (roll, faces) => ann.roll({ followUp: { roll, kind: 'point' } }, faces);

  beforeEach(() => {
    ann = new TestPlayer('d6');
    points = ann.addResource('Character point', null, [], 5);
    dodge = ann.addSkill('Dodge', '2D');
    ann.fight.sync();
  });

  it('adds a die that explodes and never fumbles, after the roll has been seen', () => {
    const first = ann.roll({ skillId: dodge, adjustments: { target: 15 } }, [3, 4]);
    const second = spend(first, [6, 1]);
    const third = spend(second, [1]);
    expect([jointTotalOf(third.record), third.record.definition.adjustments, ann.left(points)]).toEqual([
      15,
      { target: 15 },
      3,
    ]);
    expect(linkedRolls(ann.phone.state, [third, second, first])).toEqual([[first, second, third]]);
    ann.roll({ skillId: dodge, adjustments: { characterPoints: 2 } });
    expect(ann.left(points)).toBe(1);
  });

  it('raises the answer to a call, until the entry is struck out', () => {
    ann.fight.gm.run(callForRoll('Dodge', [ann.id], 'public'));
    ann.fight.sync();
    const totals = () => currentCall(ann.phone.state).answers.map(({ total }) => total);
    const first = ann.roll(dodge, [3, 4]);
    const rolls = [first, spend(first, [2])];
    spend(ann.roll(dodge, [5, 5]), [5]);
    expect(totals()).toEqual([9]);
    ann.phone.run((context) => rolls.flatMap((roll) => strikeRoll(roll, true)(context)));
    expect(totals()).toEqual([]);
  });

  it('leaves damage of two types in one pool unsplit', () => {
    const damage = [
      { expression: '4D', type: 'energy' },
      { expression: '2D', type: 'fire' },
    ];
    const roll = ann.roll(ann.addSkill('Flamer', '2D', { damage }));
    const { record } = ann.roll({ followUp: { roll, kind: 'damage' } }, Array(6).fill(3));
    expect([record.total, record.damage]).toEqual([18, undefined]);
  });

  it('raises the initiative that the roll gave', () => {
    ann.phone.run(enterInitiative(ann.fight.id, ann.id, undefined));
    spend(ann.roll(ann.addSkill('Initiative', '2D'), [3, 4]), [5]);
    expect(ann.fight.place('Ann', ann.phone).initiative).toBe(12);
  });
});
