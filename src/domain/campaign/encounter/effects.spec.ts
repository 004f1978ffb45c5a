import { TestFight } from '../../testing/fight.js';
import { altered } from '../../testing/replica.js';
import { codeOf } from '../../testing/results.js';
import { dismissCombatant, markDefeated } from './commands/combatants.js';
import { endEffect, giveEffect } from './commands/effects.js';
import { previousTurn } from './commands/encounter.js';
import { enterInitiative } from './commands/initiative.js';

describe('an effect', () => {
  let fight, gm, ann, id;
  function begin(line, ruleset?) {
    fight = new TestFight(line, ruleset);
    ({ gm, ann, id } = fight);
  }
  const timed = (edge, anchor, turns, name = 'Hex') =>
    giveEffect(id, [fight.idOf('Ann')], name, { edge, anchor: anchor && fight.idOf(anchor), turns });
  const effects = () => fight.place('Ann').effects;
  const remove = (label) => gm.run(dismissCombatant(id, fight.idOf(label)));

  /** The first turn in which the effect is gone. */
  function playUntilGone() {
    for (let turn = 0; turn < 40 && effects().length > 0; turn++) fight.next();
    const { now, round } = fight.order();
    expect(fight.shown(ann)).toBe(fight.shown());
    return `${now.label} @${round}`;
  }

  beforeEach(() => begin('Ann20 >B15 C10 D5'));

  for (const [edge, anchor, turns, gone] of [
    ['start', 'C', 1, 'C @1'],
    ['end', 'C', 1, 'D @1'],
    ['end', 'D', 1, 'Ann @2'],
    ['start', 'B', 1, 'B @2'],
    ['end', 'B', 0, 'C @1'],
    ['end', 'B', 1, 'C @2'],
    ['start', undefined, 1, 'Ann @2'],
    ['start', 'B', 3, 'B @4'],
  ]) {
    it(`until the ${edge} of turn ${turns} of ${anchor ?? 'its target'} is gone at ${gone}, and back on previous`, () => {
      gm.run(timed(edge, anchor, turns));
      expect(playUntilGone()).toBe(gone);
      gm.run(previousTurn(id));
      expect(effects().length).toBe(1);
    });
  }

  it('without a duration lasts until it is removed', () => {
    ann.run(giveEffect(id, [fight.idOf('Ann')], ' Prone '));
    fight.sync();
    fight.next(9);
    const removal = endEffect(id, fight.idOf('Ann'), effects()[0].id);
    gm.run(removal);
    expect([effects(), codeOf(gm.attempt(removal))]).toEqual([[], 'effect-not-found']);
  });

  it('says how long it has left', () => {
    gm.run(timed('start', 'B', 10));
    fight.next(4);
    expect(effects()[0]).toEqual(
      jasmine.objectContaining({ roundsLeft: 9, until: 'until the start of B’s turn in round 11' }),
    );
  });

  it('cannot end in the past', () => {
    for (const command of [timed('start', 'B', 0), timed('end', 'C', 0), timed('end', 'B', 1.5)])
      expect(codeOf(gm.attempt(command))).toBe('invalid-number');
  });

  it('waits for its anchor’s next turn when that is moved ahead of the present one', () => {
    gm.run(timed('start', 'C', 1));
    gm.run(enterInitiative(id, fight.idOf('C'), 17));
    expect(playUntilGone()).toBe('C @2');
  });

  it('ends when the place of a defeated anchor comes round', () => {
    gm.run(timed('end', 'C', 2));
    gm.run(markDefeated(id, fight.idOf('C'), true));
    expect(playUntilGone()).toBe('D @2');
  });

  it('ends when the place comes round that its anchor has left', () => {
    gm.run(timed('start', 'C', 2));
    remove('C');
    expect(playUntilGone()).toBe('D @2');
  });

  it('keeps that place in a tie, also when the next one leaves', () => {
    begin('>Ann9 B9 C9 D9 E9');
    gm.run(timed('end', 'B', 2));
    remove('B');
    remove('C');
    expect(playUntilGone()).toBe('D @2');
  });

  it('finds that place when it was given without knowing of the removal', () => {
    ann.now = 9e9;
    ann.run(timed('start', 'C', 1));
    remove('C');
    fight.sync();
    expect(playUntilGone()).toBe('D @1');
  });

  it('cannot be taken from someone else by a player who knows its id', () => {
    gm.run(giveEffect(id, [fight.idOf('Ann'), fight.idOf('B')], 'Blessed'));
    fight.sync();
    const [removal] = ann.attempt(endEffect(id, fight.idOf('Ann'), effects()[0].id)).value;
    const forged = altered(removal, { payload: { ...removal.payload, id: fight.place('B').effects[0].id } });
    gm.changes.set(forged.id, forged);
    expect(fight.shown()).toBe('Ann(Blessed) >B(Blessed) C D @1');
  });

  it('adds Rolemaster stun rounds to those that are left, also from two devices at once', () => {
    begin('Ann20 >B15', 'rolemaster');
    gm.run(timed('end', undefined, 2, 'Stunned'));
    fight.sync();
    for (const [device, turns] of [
      [gm, 1],
      [ann, 3],
    ])
      device.run(timed('end', undefined, turns, 'Stunned'));
    fight.sync();
    expect([fight.place('Ann').marks, fight.history()[0].text]).toEqual([
      ['Stunned 6'],
      jasmine.stringMatching(/Stunned for . more/),
    ]);
    expect(playUntilGone()).toBe('B @7');
  });

  it('shows the rounds that it was given, also in its anchor’s own turn', () => {
    gm.run(timed('end', 'B', 2));
    gm.run(timed('end', 'B', 0, 'Dodging'));
    expect(fight.place('Ann').marks).toEqual(['Hex 2', 'Dodging']);
  });

  describe('while someone hidden acts', () => {
    beforeEach(() => begin('Ann20 >?Stalker15 B10 C5'));

    it('is not ticked by a reorder', () => {
      gm.run(timed('end', 'B', 1));
      gm.run(enterInitiative(id, fight.idOf('B'), 17));
      for (let turn = 0; turn < 4; turn++) {
        expect(effects().length).toBe(1);
        fight.next();
      }
      expect([fight.shown(), fight.shown(ann)]).toEqual(['Ann B >?Stalker C @2', 'Ann(Hex) >B C @2']);
    });

    it('still ends when the turn that the players see has been moved behind its anchor', () => {
      gm.run(timed('start', 'B', 1));
      gm.run(enterInitiative(id, fight.idOf('Ann'), 7));
      fight.next();
      expect(fight.shown(ann)).toBe('>B Ann C @1');
    });
  });
});
