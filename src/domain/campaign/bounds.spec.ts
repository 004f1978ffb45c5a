import { MAX_LISTED_IDS } from '../changes/change-type.js';
import { TestFight } from '../testing/fight.js';
import { altered, foldAll, seatTable, skill } from '../testing/replica.js';
import { admit } from './admit.js';
import { createCreature } from './bestiary/creature-commands.js';
import { MAX_CREATURE_SKILLS } from './bestiary/creature-kind.js';
import { giveEffect } from './encounter/commands/effects.js';
import { MAX_EFFECTS_ON_ONE } from './encounter/encounter-kind.js';
import { deviceIdOf } from './roster/ids.js';
import { removeDevice } from './roster/member-commands.js';
import { createCharacter } from './sheet/character-commands.js';
import { MAX_OPTIONS } from './sheet/formula.js';
import { createSkill } from './sheet/sheet-commands.js';
import { affectCharacters } from './sheet/vitals-commands.js';
import { MAX_COUNTERS, vitalsOf } from './sheet/vitals-kind.js';

const many = (count, each) => Array.from({ length: count }, (_, index) => each(index));
const lettersFor = (number) => `${number}`.replace(/\d/g, (digit) => 'abcdefghij'[digit]);
const withPayload = (change, fields, edits = {}) =>
  altered(change, { payload: { ...change.payload, ...fields }, ...edits });

describe('the bounds on what a member can send', () => {
  let gm, kael;
  const verdictOn = (change, state = gm.state) => admit(change, gm.actor, state).error?.code ?? 'admitted';
  const atAndPast = (limit, changeWith) => [limit, limit + 1].map((count) => verdictOn(changeWith(count)));
  const BOTH = ['admitted', 'limit-reached'];

  beforeEach(() => {
    ({ gm } = seatTable());
    kael = gm.make(createCharacter('Kael'));
  });

  it('hold for the options of a skill, the skills of a creature and a list of ids', () => {
    const [made] = gm.attempt(createSkill(kael, skill('Climb', '1d20'))).value;
    const formula = (count) => ({
      expression: '1d20',
      options: Object.fromEntries(many(count, (key) => [`o${key}`, 1])),
    });
    expect(atAndPast(MAX_OPTIONS, (count) => withPayload(made, { formula: formula(count) }))).toEqual(BOTH);
    const [creature] = gm.attempt(createCreature({ name: 'Orc' })).value;
    const skills = (count, options = 0) => many(count, () => ({ name: 'Bite', formula: formula(options) }));
    expect(
      atAndPast(MAX_CREATURE_SKILLS, (count) => withPayload(creature, { skills: skills(count) })),
    ).toEqual(BOTH);
    expect(atAndPast(MAX_OPTIONS, (count) => withPayload(creature, { skills: skills(1, count) }))).toEqual(
      BOTH,
    );
    const [removal] = gm.attempt(removeDevice(deviceIdOf('ann'))).value;
    expect(
      atAndPast(MAX_LISTED_IDS, (count) => withPayload(removal, { keeps: many(count, (id) => `d${id}`) })),
    ).toEqual(BOTH);
  });

  it('hold for counters, and neither hide nor block a character who already has too many', () => {
    const [hit] = gm.attempt(affectCharacters(new Map([[kael, { op: 'damage', amount: 1 }]]))).value;
    const counting = (index) =>
      withPayload(
        hit,
        { change: { op: 'count', counter: lettersFor(index), amount: 1 } },
        { stamp: hit.stamp + index },
      );
    const holding = (count) => foldAll('campaign', [...gm.foldable(), ...many(count, counting)]);
    expect(
      [MAX_COUNTERS - 1, MAX_COUNTERS].map((count) => verdictOn(counting(count), holding(count))),
    ).toEqual(BOTH);
    const stored = holding(3000);
    expect(Object.keys(vitalsOf(stored, kael).counters).length).toBe(3000);
    expect([hit, counting(5), counting(3000)].map((change) => verdictOn(change, stored))).toEqual([
      'admitted',
      ...BOTH,
    ]);
  });

  it('hold for the effects on one combatant', () => {
    const fight = new TestFight('>Orc10');
    ({ gm } = fight);
    const [given] = gm.attempt(giveEffect(fight.id, [fight.idOf('Orc')], 'Prone')).value;
    const effect = (index) =>
      withPayload(given, { id: `e${index}`, name: `Effect ${index}` }, { stamp: given.stamp + index });
    const holding = (count) => foldAll('campaign', [...gm.foldable(), ...many(count, effect)]);
    expect(
      [MAX_EFFECTS_ON_ONE - 1, MAX_EFFECTS_ON_ONE].map((count) => verdictOn(effect(count), holding(count))),
    ).toEqual(BOTH);
  });
});
