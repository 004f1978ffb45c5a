import fc from 'fast-check';
import { compareChanges } from '../../changes/change.js';
import { TestFight } from '../../testing/fight.js';
import { SEEDED } from '../../testing/results.js';
import { foldEntity, foldOnto } from '../fold.js';
import { undoAction } from '../undo.js';
import { addMonsters, dismissCombatant, markDefeated, setHidden } from './commands/combatants.js';
import { endEffect, giveEffect } from './commands/effects.js';
import { nextTurn, planEncounter, previousTurn, startFight } from './commands/encounter.js';
import { enterInitiative, rollForMissing, swapInTie } from './commands/initiative.js';
import { publishDerived } from './commands/publish-derived.js';
import { affect } from './commands/vitals.js';
import { withoutSecrets } from './model/layers.js';
import { ONLOOKER } from './queries/turn-order.js';

const RUNS = { ...SEEDED, numRuns: Number(process.env.FUZZ_RUNS ?? 40) };

/** Each makes a command from two of the places that a device sees, and a small number. */
const KEEPS_THE_TURN = {
  initiative: (id, a, _, n) => enterInitiative(id, a.id, n === 3 ? undefined : n),
  roll: (id) => rollForMissing(id),
  swap: (id, a, _, n) => swapInTie(id, a.id, n % 2 ? 1 : -1),
  add: (id, _, __, n) => addMonsters(id, { name: 'Rat', hitPoints: 4, count: 1 + (n % 2), hidden: n > 1 }),
  hide: (id, a) => setHidden(id, [a.id], !a.hidden),
  defeat: (id, a) => markDefeated(id, a.id, !a.defeated),
  hurt: (id, a, _, n) => affect(id, new Map([[a.id, { op: n ? 'damage' : 'heal', amount: 1 + n }]])),
  effect: (id, a, b, n) =>
    giveEffect(id, [a.id], `E${n}`, { anchor: b.id, edge: n % 2 ? 'end' : 'start', turns: 1 }),
  cure: (id, a) => endEffect(id, a.id, a.effects[0]?.id),
  reroll: (id, _, __, n) => planEncounter(id, { rollsEachRound: n === 0 }),
};
const COMMANDS = {
  ...KEEPS_THE_TURN,
  next: nextTurn,
  again: nextTurn,
  onwards: nextTurn,
  previous: previousTurn,
  start: startFight,
  remove: (id, a) => dismissCombatant(id, a.id),
};

const step = (...more) =>
  fc.record({
    name: fc.constantFrom(...Object.keys(COMMANDS), ...more),
    device: fc.nat(3),
    a: fc.nat(9),
    b: fc.nat(9),
    n: fc.nat(3),
  });
const script = (...more) => fc.array(step(...more), { maxLength: 25, size: 'max' });

function perform(fight, device, { name, a, b, n }) {
  if (name === 'sync') return fight.sync();
  const { combatants } = fight.order(device);
  const undoable = name === 'undo' && fight.history(device).filter(({ canUndo }) => canUndo)[n];
  if (combatants.length === 0 || undoable === undefined) return;
  const command = undoable
    ? undoAction(undoable.changes)
    : COMMANDS[name](fight.id, combatants[a % combatants.length], combatants[b % combatants.length], n);
  return device.attempt(command).ok ? device.run(command) : undefined;
}

const newFight = () => new TestFight('>Ann2 ?Stalker2 Orc1 Bo1 ?Lurker0');

describe('on one GM device, a fight', () => {
  const holds = (check) =>
    fc.assert(
      fc.property(script(), (steps) => {
        const fight = newFight();
        for (const each of steps) check(fight, each);
      }),
      RUNS,
    );

  it('keeps the turn with whoever has it through everything but a move', () => {
    holds((fight, each) => {
      const before = fight.order();
      perform(fight, fight.gm, each);
      const after = fight.order();
      if (each.name in KEEPS_THE_TURN)
        expect([after.now?.id, after.round]).toEqual([before.now?.id, before.round]);
    });
  });

  it('is put back by previous after next, effects and all, among the undefeated', () => {
    holds((fight, each) => {
      perform(fight, fight.gm, each);
      const before = fight.order();
      if (!before.next || before.now.defeated) return;
      fight.next();
      fight.gm.run(previousTurn(fight.id));
      const after = fight.order();
      expect([after.now.id, after.round]).toEqual([before.now.id, before.round]);
      for (const [index, { effects }] of before.combatants.entries())
        expect(after.combatants[index].effects).toEqual(jasmine.arrayContaining(effects));
    });
  });

  it('is put back by an undo of whatever was done last', () => {
    const outline = ({ combatants, now, round }) => [
      combatants.map(({ id, initiative, defeated, hidden, vitals }) => [
        id,
        initiative,
        !defeated,
        hidden,
        vitals,
      ]),
      now?.id,
      round,
    ];
    holds((fight, each) => {
      const before = fight.order();
      const changes = perform(fight, fight.gm, each);
      if (!changes?.length) return;
      fight.gm.run(undoAction(changes));
      // A change of health overrules the GM's own mark of defeat, in an undo as anywhere.
      if (each.name === 'hurt')
        before.combatants.forEach((place) => (place.defeated = fight.place(place.label).defeated));
      expect(outline(fight.order())).withContext(each.name).toEqual(outline(before));
      perform(fight, fight.gm, each);
    });
  });
});

describe('on four devices that merge when they can, a fight', () => {
  const holdsInTheEnd = (check) =>
    fc.assert(
      fc.property(script('sync', 'sync', 'undo', 'undo'), fc.nat(3000), (steps, skew) => {
        const fight = newFight();
        fight.tablet.now += skew;
        for (const each of steps) perform(fight, fight.devices[each.device], each);
        fight.sync();
        fight.gm.run(publishDerived);
        fight.sync();
        check(fight);
      }),
      { ...RUNS, numRuns: RUNS.numRuns * 2 },
    );

  it('is sorted, and shows the players the GM’s public view and nothing else', () => {
    holdsInTheEnd((fight) => {
      const { gm, tablet, ann, id } = fight;
      const { combatants } = fight.order();
      const values = combatants.map(({ initiative }) => initiative ?? -99);
      expect(values).toEqual(values.toSorted((a, b) => b - a));
      expect(fight.order(tablet)).toEqual(fight.order());
      expect(tablet.run(publishDerived)).toEqual([]);

      expect(ann.state.get('encounter', id)).toEqual(withoutSecrets(gm.state.get('encounter', id)));
      expect(fight.order(ann, ONLOOKER)).toEqual(fight.order(gm, ONLOOKER));
      const outline = ({ id, initiative, health }) => [id, initiative, health];
      expect(fight.order(ann).combatants.map(outline)).toEqual(
        combatants.filter(({ hidden }) => !hidden).map(outline),
      );

      const revealed = gm
        .foldable()
        .flatMap(({ type, payload }) => (type.endsWith('.hiding-set') ? payload.combatant : []));
      for (const place of combatants.filter(({ hidden, id }) => hidden && !revealed.includes(id)))
        expect(JSON.stringify(ann.foldable())).not.toContain(place.id);
    });
  });

  it('folds to the same view in any order, and from any point on', () => {
    holdsInTheEnd(({ gm, id }) => {
      const changes = gm
        .foldable()
        .filter(({ entity }) => entity === id)
        .sort(compareChanges);
      const whole = foldEntity('encounter', id, changes.toReversed());
      for (let cut = changes.length - 1; cut > 0; cut -= 7) {
        const extended = foldOnto(foldEntity('encounter', id, changes.slice(0, cut)), changes.slice(cut));
        expect(extended ?? whole).toEqual(whole);
      }
    });
  });
});
