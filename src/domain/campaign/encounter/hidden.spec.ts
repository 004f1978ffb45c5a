import { parseDice } from '../../rulesets/define.js';
import { rollWith } from '../../rulesets/roll.js';
import { TestFight } from '../../testing/fight.js';
import { altered, skill } from '../../testing/replica.js';
import { codeOf, valueOf } from '../../testing/results.js';
import { admit } from '../admit.js';
import { createCreature } from '../bestiary/creature-commands.js';
import { createCharacter } from '../sheet/character-commands.js';
import { createSkill } from '../sheet/sheet-commands.js';
import { undoAction } from '../undo.js';
import { handOver } from '../workflows/hand-over.js';
import { logRoll } from '../workflows/log-roll.js';
import {
  addCharacter,
  addMonsters,
  addParty,
  dismissCombatant,
  markDefeated,
  nameCombatant,
  setHidden,
  writeNotes,
} from './commands/combatants.js';
import { endEffect, giveEffect } from './commands/effects.js';
import {
  nextTurn,
  openEncounter,
  planEncounter,
  prepareEncounter,
  previousTurn,
  startFight,
} from './commands/encounter.js';
import { enterInitiative, rollForMissing, swapInTie } from './commands/initiative.js';
import { publishDerived } from './commands/publish-derived.js';
import { skillRollRequest } from './commands/roll-requests.js';
import { currentEncounter } from './queries/current-encounter.js';
import { skillsIn } from './queries/stats.js';

let fight, gm, ann, id;
function begin(line) {
  fight = new TestFight(line);
  ({ gm, ann, id } = fight);
}
const reveal = (...labels) =>
  gm.run(
    setHidden(
      id,
      labels.map((label) => fight.idOf(label)),
      false,
    ),
  );
const hide = (label) => gm.run(setHidden(id, [fight.idOf(label)], true));
const both = () => [fight.shown(), fight.shown(ann)];

function expectNothingPublic(work) {
  const before = fight.publicChanges();
  work();
  expect(fight.publicChanges()).toEqual(before);
}

describe('a hidden combatant', () => {
  beforeEach(() => begin('>Ann20 ?Stalker15 Bo10'));

  it('takes its turn with no change on the players’ devices', () => {
    expectNothingPublic(() => fight.next());
    expect([...both(), fight.order(ann).next.label]).toEqual(['Ann >?Stalker Bo @1', '>Ann Bo @1', 'Bo']);
    fight.next();
    expect(both()).toEqual(['Ann ?Stalker >Bo @1', 'Ann >Bo @1']);
  });

  it('stays hidden on a GM device that has only the first part of its arrival', () => {
    const npc = gm.make(createCharacter('Spy', { npc: true }));
    fight.sync();
    const changes = [
      addMonsters(id, { name: 'Lurker', count: 2, hidden: true }),
      addCharacter(id, npc),
    ].flatMap((command) => gm.run(command));
    for (const change of changes) {
      fight.tablet.changes.set(change.id, change);
      expect(fight.tablet.run(publishDerived)).withContext(change.type).toEqual([]);
    }
    expect(fight.shown(fight.tablet)).toContain('?Spy');
  });

  it('rolls privately, whatever the order says', () => {
    const npc = gm.make(createCharacter('Spy', { npc: true }));
    const definition = valueOf(parseDice('d20'));
    const audienceOf = (roller) => {
      const order = { definition, character: { id: roller, name: 'Roller' }, visibility: 'public' };
      return gm.run(
        logRoll(
          order,
          rollWith(definition, () => 7),
        ),
      )[0].audience;
    };
    const audiences = () => [audienceOf(fight.idOf('Stalker')), audienceOf(npc)];
    expect(audiences()).toEqual(['gm', 'all']);
    reveal('Stalker');
    gm.run(addCharacter(id, npc));
    expect(audiences()).toEqual(['all', 'gm']);
  });

  it('leaves no gap in the count of steps', () => {
    fight.next(6);
    const steps = fight.publicChanges().flatMap(({ payload }) => payload.step ?? []);
    expect(steps).toEqual([1, 2, 3, 4, 5]);
  });

  it('is passed once when two GM devices press next', () => {
    for (const shown of ['Ann >?Stalker Bo @1', 'Ann ?Stalker >Bo @1']) {
      for (const device of [gm, fight.tablet]) device.run(nextTurn(id));
      fight.sync();
      expect(fight.shown()).toBe(shown);
    }
  });

  it('is gone back to as it was come to', () => {
    fight.next(2);
    gm.run(previousTurn(id));
    expect(both()).toEqual(['Ann >?Stalker Bo @1', '>Ann Bo @1']);
  });

  it('tells the players only that the round has begun while it acts first', () => {
    begin('?Stalker25 Ann20');
    const before = fight.publicChanges().length;
    gm.run(startFight(id));
    expect(
      fight
        .publicChanges()
        .slice(before)
        .map(({ payload }) => payload),
    ).toEqual([{ begunRound: 1 }]);
    fight.next();
    gm.run(previousTurn(id));
    expect(both()).toEqual(['>?Stalker Ann @1', 'Ann @1']);
  });

  it('can have anything done to it in secret', () => {
    const stalker = fight.idOf('Stalker');
    expectNothingPublic(() => {
      gm.run(enterInitiative(id, stalker, undefined));
      gm.run(rollForMissing(id));
      gm.run(enterInitiative(id, stalker, 10));
      gm.run(swapInTie(id, stalker, -1));
      fight.affect('Stalker', { op: 'maximum', amount: 9 });
      gm.run(undoAction(fight.affect('Stalker', { op: 'damage', amount: 9 })));
      gm.run(giveEffect(id, [stalker], 'Invisible', { anchor: fight.idOf('Bo'), edge: 'end', turns: 1 }));
      gm.run(endEffect(id, stalker, fight.place('Stalker').effects[0].id));
      gm.run(writeNotes(id, stalker, 'Flees'));
      gm.run(nameCombatant(id, stalker, 'Wraith'));
      gm.run(markDefeated(id, stalker, true));
      expect(fight.shown()).toBe('>Ann ?xWraith Bo @1');
      gm.run(dismissCombatant(id, stalker));
    });
  });

  it('is answered by the server like one that never was', () => {
    const [own] = ann.attempt(enterInitiative(id, fight.idOf('Ann'), 1)).value;
    const [hidden, unknown] = [fight.idOf('Stalker'), 'unknown'].map((combatant) =>
      admit(altered(own, { payload: { combatant, value: 1 } }), ann.actor, gm.state),
    );
    expect([hidden.status, hidden.error]).toEqual([unknown.status, unknown.error]);
  });

  it('is revealed in its place among ties, with its turn', () => {
    for (const label of ['Ann', 'Stalker', 'Bo'].reverse()) gm.run(enterInitiative(id, fight.idOf(label), 5));
    expect(fight.shown()).toBe('>Ann ?Stalker Bo @1');
    fight.next();
    const revealing = reveal('Stalker');
    expect(both()).toEqual(['Ann >Stalker Bo @1', 'Ann >Stalker Bo @1']);
    gm.run(undoAction(revealing));
    expect(both()).toEqual(['Ann >?Stalker Bo @1', '>Ann Bo @1']);
    reveal('Stalker');
    expect(fight.shown(ann)).toBe('Ann >Stalker Bo @1');
  });

  it('is hidden again with all that happened to it, and then removed for good', () => {
    reveal('Stalker');
    gm.run(enterInitiative(id, fight.idOf('Stalker'), 1));
    gm.run(giveEffect(id, [fight.idOf('Stalker')], 'Prone'));
    fight.next(2);
    hide('Stalker');
    expect(both()).toEqual(['Ann Bo >?Stalker(Prone) @1', '>Ann Bo @2']);
    reveal('Stalker');
    expect(fight.shown(ann)).toBe('Ann Bo >Stalker(Prone) @1');
    gm.run(dismissCombatant(id, fight.idOf('Stalker')));
    expect(both()).toEqual(['>Ann Bo @2', '>Ann Bo @2']);
  });

  it('gets the turn back in view when a move is undone after its reveal', () => {
    fight.next();
    const move = gm.run(nextTurn(id));
    reveal('Stalker');
    gm.run(undoAction(move));
    expect(both()).toEqual(['Ann >Stalker Bo @1', 'Ann >Stalker Bo @1']);
  });

  it('takes along the timing of effects that go by its turn', () => {
    reveal('Stalker');
    gm.run(
      giveEffect(id, [fight.idOf('Ann')], 'Fear', { anchor: fight.idOf('Stalker'), edge: 'start', turns: 1 }),
    );
    hide('Stalker');
    gm.run(enterInitiative(id, fight.idOf('Stalker'), 5));
    fight.next();
    expect(fight.shown(ann)).toBe('Ann(Fear) >Bo @1');
    fight.next(2);
    expect(fight.shown(ann)).toBe('>Ann Bo @2');
  });

  it('cannot be one of the party', () => {
    expect(codeOf(gm.attempt(setHidden(id, [fight.idOf('Ann')], true)))).toBe('cannot-hide');
  });

  describe('whose turn times an effect', () => {
    let giving;
    beforeEach(() => {
      fight.next();
      const duration = { anchor: fight.idOf('Stalker'), edge: 'start', turns: 1 };
      giving = gm.run(giveEffect(id, [fight.idOf('Ann')], 'Frightened', duration));
    });

    it('shows it without an end, and ends it with the next turn that is in view', () => {
      expect(fight.shown(ann)).toBe('>Ann(Frightened) Bo @1');
      expect(fight.place('Ann', ann).effects[0].until).toBeUndefined();
      expect(JSON.stringify(fight.publicChanges())).not.toContain(fight.idOf('Stalker'));
      fight.next(2);
      expectNothingPublic(() => fight.next());
      expect(fight.shown()).toBe('Ann >?Stalker Bo @2');
      fight.next();
      expect(fight.shown(ann)).toBe('Ann >Bo @2');
      gm.run(previousTurn(id));
      gm.run(previousTurn(id));
      expect(both()).toEqual(['>Ann(Frightened) ?Stalker Bo @2', '>Ann(Frightened) Bo @2']);
    });

    it('is not brought back by a stale device’s previous', () => {
      fight.next(3);
      fight.sync();
      fight.next(2);
      fight.tablet.now = 9e9;
      fight.tablet.run(previousTurn(id));
      fight.sync();
      expect(fight.shown()).toBe('>Ann ?Stalker Bo @3');
    });

    it('lets the player remove it', () => {
      fight.sync();
      ann.run(endEffect(id, fight.idOf('Ann'), fight.place('Ann', ann).effects[0].id));
      fight.sync();
      fight.next();
      expect(both()).toEqual(['Ann ?Stalker >Bo @1', 'Ann >Bo @1']);
    });

    it('takes it from the players when that is undone', () => {
      gm.run(undoAction(giving));
      expect(both()).toEqual(['Ann >?Stalker Bo @1', '>Ann Bo @1']);
    });
  });
});

describe('numbers', () => {
  it('have no gap for the players, and never change for the GM', () => {
    begin('');
    gm.run(addMonsters(id, { name: 'Goblin', count: 3, hidden: true }));
    const last = fight.idOf('Goblin 3');
    reveal('Goblin 3');
    expect(both()).toEqual(['?Goblin 1 ?Goblin 2 Goblin 3 @1', 'Goblin @1']);
    reveal('Goblin 1');
    gm.run(dismissCombatant(id, last));
    gm.run(addMonsters(id, { name: 'Goblin' }));
    expect(both()).toEqual(['Goblin 1 ?Goblin 2 Goblin 4 @1', 'Goblin 2 Goblin 3 @1']);
  });

  it('are the players’ own in a public roll, and a hidden monster has none', () => {
    begin('');
    const creature = gm.make(createCreature({ name: 'Goblin', skills: [skill('Stab', '+4')] }));
    for (const hidden of [false, true]) gm.run(addMonsters(id, { name: 'Goblin', creature, hidden }));
    const encounter = currentEncounter(gm.state);
    const rolled = fight.order().combatants.map((place) => {
      const [stab] = skillsIn(gm.state, encounter, place);
      const order = valueOf(skillRollRequest(gm.state, encounter, place, stab, 'public'));
      const [{ audience, payload }] = gm.run(
        logRoll(
          order,
          rollWith(order.definition, () => 10),
        ),
      );
      return `${audience} ${payload.character.name} ${payload.definition.label} ${payload.total}`;
    });
    expect(rolled).toEqual(['all Goblin Stab 14', 'gm Goblin 2 Stab 14']);
  });
});

describe('a prepared encounter', () => {
  beforeEach(() => begin('>Ann Bo'));

  function prepare() {
    id = fight.id = gm.make(prepareEncounter('Secret title'));
    gm.run(addParty(id));
    gm.run(addMonsters(id, { name: 'Secret ogre', hitPoints: 59 }));
    gm.run(addMonsters(id, { name: 'Guard', hitPoints: 11, hidden: false }));
    gm.run(planEncounter(id, { title: 'Secret plan' }));
    gm.faces = [4, 3, 2, 1];
    gm.run(rollForMissing(id));
  }

  it('is unknown to the players until it is opened, and then shows those who are not hidden', () => {
    expectNothingPublic(prepare);
    expect(fight.shown()).toBe('Ann Bo ?Secret ogre Guard @1');
    gm.run(openEncounter(id));
    expect([...both(), currentEncounter(ann.state).id]).toEqual([
      'Ann Bo ?Secret ogre Guard @1',
      'Ann Bo Guard @1',
      id,
    ]);
    expect(JSON.stringify(fight.publicChanges())).not.toMatch(/Secret|"amount"/);
  });

  it('brings nobody back when a stale device opens it again, and misses nobody whom that one added', () => {
    prepare();
    fight.sync();
    gm.run(openEncounter(id));
    gm.run(dismissCombatant(id, fight.idOf('Bo')));
    hide('Guard');
    fight.tablet.now = 9e9;
    fight.tablet.run(openEncounter(id));
    expect(fight.shown(ann)).toBe('Ann @1');

    prepare();
    fight.sync();
    fight.tablet.run(addMonsters(id, { name: 'Cook', hidden: false }));
    gm.run(openEncounter(id));
    fight.sync();
    gm.run(publishDerived);
    expect(fight.shown(ann)).toBe('Ann Bo Guard Cook @1');
  });

  it('takes no public change before that', () => {
    prepare();
    const [secret] = gm.attempt(enterInitiative(id, fight.idOf('Ann'), 1)).value;
    for (const actor of [gm.actor, ann.actor])
      expect(admit(altered(secret, { audience: 'all', author: actor.id }), actor, gm.state).status).toBe(
        'later',
      );
  });

  it('goes back on the shelf when its opening is undone', () => {
    const running = id;
    prepare();
    gm.run(undoAction(gm.run(openEncounter(id))));
    expect([currentEncounter(gm.state).id, fight.shown()]).toEqual([running, 'Ann Bo ?Secret ogre Guard @1']);
    gm.run(openEncounter(id));
    expect(fight.shown(ann)).toBe('Ann Bo Guard @1');
  });

  it('leaves out a character who has been made secret since', () => {
    prepare();
    gm.run(handOver(fight.idOf('Bo'), 'npc'));
    gm.run(openEncounter(id));
    expect(fight.shown(ann)).toBe('Ann Guard @1');
  });
});

describe('a secret character in a fight', () => {
  it('joins hidden, rolls its own initiative, and is revealed as a monster', () => {
    begin('Ann5');
    const spy = gm.make(createCharacter('Spy', { npc: true }));
    gm.run(createSkill(spy, skill('Initiative', '1d20+7')));
    expectNothingPublic(() => {
      gm.run(addCharacter(id, spy));
      gm.run(rollForMissing(id));
      fight.affect('Spy', { op: 'maximum', amount: 27 });
    });
    reveal('Spy');
    expect([fight.shown(ann), fight.place('Spy', ann)]).toEqual([
      'Spy Ann @1',
      jasmine.objectContaining({ initiative: 8, health: 'Unhurt', vitals: undefined }),
    ]);
    expect(JSON.stringify(fight.publicChanges())).not.toContain(spy);
  });
});
