import { rollWith } from '../../rulesets/roll.js';
import { TestFight } from '../../testing/fight.js';
import { skill } from '../../testing/replica.js';
import { codeOf, valueOf } from '../../testing/results.js';
import { createCreature, deleteCreature, editCreature } from '../bestiary/creature-commands.js';
import { allowNegativeModifiers } from '../roster/campaign-commands.js';
import { readFormula } from '../sheet/formula.js';
import { createSkill } from '../sheet/sheet-commands.js';
import { undoAction } from '../undo.js';
import { logRoll, lockedInitiative } from '../workflows/log-roll.js';
import { addMonsters, writeNotes } from './commands/combatants.js';
import { enterInitiative, leavePack, rollForMissing } from './commands/initiative.js';
import { initiativeRollRequest } from './commands/roll-requests.js';
import { currentEncounter } from './queries/current-encounter.js';
import { skillsIn } from './queries/stats.js';

const GOBLIN = {
  name: ' Goblin ',
  hitPoints: 7,
  hitDice: '2d6',
  defence: '15',
  initiative: '-1',
  skills: [skill('Stab', '4')],
};

let fight, gm, ann, id;
function begin(line, ruleset?) {
  fight = new TestFight(line, ruleset);
  ({ gm, ann, id } = fight);
}
const column = (read) => fight.order().combatants.map(read);

describe('monsters', () => {
  let creature;
  const add = (input) => addMonsters(id, { name: 'Goblin', creature, ...input });
  beforeEach(() => {
    begin('');
    creature = gm.make(createCreature(GOBLIN));
  });

  it('come from the bestiary, numbered, as one action', () => {
    const adding = gm.run(add({ count: 4 }));
    expect(
      column(({ label, vitals }) => `${label} ${vitals.maximum} ${vitals.defence} ${vitals.initiative}`),
    ).toEqual([1, 2, 3, 4].map((number) => `Goblin ${number} 7 15 1d20-1`));
    gm.run(undoAction(adding));
    gm.run(add({}));
    expect(fight.shown(ann)).toBe('Goblin @1');
  });

  it('roll their hit points, and have at least 1', () => {
    gm.faces = [6, 5, 1, 1];
    gm.run(add({ count: 2, rollsHitPoints: true, hitDice: '2d6-3' }));
    expect(column(({ vitals }) => vitals.maximum)).toEqual([8, 1]);
  });

  it('share one initiative, typed or rolled, until one leaves the pack', () => {
    gm.run(add({ count: 3, sharedInitiative: true }));
    gm.faces = [12, 3];
    const rolls = gm.run(rollForMissing(id)).filter(({ type }) => type === 'roll.made');
    expect([rolls.map(({ audience }) => audience), column(({ initiative }) => initiative)]).toEqual([
      ['gm'],
      [11, 11, 11],
    ]);
    gm.run(leavePack(id, fight.idOf('Goblin 2')));
    gm.run(enterInitiative(id, fight.idOf('Goblin 3'), 2));
    expect(column(({ label, initiative }) => `${label}: ${initiative}`)).toEqual([
      'Goblin 2: 11',
      'Goblin 1: 2',
      'Goblin 3: 2',
    ]);
  });

  it('keep their skills when the creature is deleted', () => {
    gm.run(add({}));
    gm.run(deleteCreature(creature));
    expect(skillsIn(gm.state, currentEncounter(gm.state), fight.place('Goblin'))[0].formula.expression).toBe(
      '1d20+4',
    );
  });

  it('are refused with the field at fault', () => {
    const faults = [
      { name: ' ' },
      { count: 0 },
      { count: 201 },
      { hitPoints: 0 },
      { hitDice: '2d' },
      { initiative: 'fast' },
      { defence: 'x'.repeat(21) },
    ];
    expect(faults.map((fault) => gm.attempt(add(fault)).error.field)).toEqual(
      faults.map((fault) => Object.keys(fault)[0]),
    );
    gm.run(add({}));
    expect(codeOf(gm.attempt(add({ count: 200 })))).toBe('too-many-combatants');
    expect(codeOf(gm.attempt(writeNotes(id, fight.idOf('Goblin'), 'x'.repeat(4001))))).toBe('text-too-long');
  });
});

describe('the bestiary', () => {
  beforeEach(() => begin(''));

  it('is the GMs’ alone, and merges their edits field by field', () => {
    const creature = gm.make(createCreature(GOBLIN));
    fight.sync();
    gm.run(editCreature(creature, { hitPoints: 9 }));
    fight.tablet.run(editCreature(creature, { notes: 'Sly' }));
    fight.sync();
    expect(gm.state.list('creature')).toEqual([
      jasmine.objectContaining({ name: 'Goblin', hitPoints: 9, hitDice: '2d6', notes: 'Sly' }),
    ]);
    expect(ann.state.list('creature')).toEqual([]);
  });

  it('holds a creature’s skills to the house rule, and names the one at fault', () => {
    const withSkills = (...skills) => gm.attempt(createCreature({ name: 'Rat', skills }));
    const weak = [skill('Bite', '1d4'), skill('Lift', '-4')];
    expect(withSkills(...weak).error).toEqual(
      jasmine.objectContaining({ code: 'negative-modifier', field: 'skills.1.expression' }),
    );
    expect(withSkills(skill('', '1d4')).error.field).toBe('skills.0.name');
    expect(codeOf(withSkills(...Array(101).fill(weak[0])))).toBe('too-many-skills');
    gm.run(allowNegativeModifiers(true));
    expect(codeOf(withSkills(...weak))).toBe('ok');
  });
});

describe('initiative by the ruleset', () => {
  function rollFromSheet(name, expression, options = {}) {
    const character = ann.state.list('character')[0];
    const made = ann.make(createSkill(character.id, skill(name, expression, options)));
    const rolled = ann.state.get('skill', made);
    const definition = valueOf(readFormula(ann.state.get('campaign', 'campaign'), rolled.formula));
    const changes = ann.run(
      logRoll(
        { definition, character, skill: rolled, visibility: 'public' },
        rollWith(definition, () => 4),
      ),
    );
    fight.sync();
    return changes;
  }

  for (const [ruleset, total] of [
    ['dnd5e', 4],
    ['rolemaster', 8],
    ['d6', 8],
  ]) {
    it(`is rolled with the plain dice of ${ruleset}, in public for the party`, () => {
      begin('Ann', ruleset);
      gm.faces = [4, 4];
      const [{ audience }] = gm.run(rollForMissing(id));
      expect([audience, fight.place('Ann').initiative]).toEqual(['all', total]);
    });
  }

  it('lands in the GM’s order when a player rolls the skill of that name, and can be undone', () => {
    begin('Orc5 Ann');
    rollFromSheet('Stealth', '1d20+9');
    expect(fight.shown()).toBe('Orc Ann @1');
    const rolled = rollFromSheet('initiative', '1d20+3');
    expect([fight.shown(), fight.place('Ann').initiative]).toEqual(['Ann Orc @1', 7]);
    ann.run(undoAction(rolled));
    expect(fight.shown(ann)).toBe('Orc Ann @1');
    expect(codeOf(ann.attempt(undoAction(rolled.slice(0, 1))))).toBe('cannot-undo');
  });

  it('replaces one from the sheet during set-up, and fills a gap once the fight runs', () => {
    for (const line of ['Orc5 Ann19', '>Orc5 Ann']) {
      begin(line);
      rollFromSheet('Initiative', '1d20+3');
      expect(fight.place('Ann').initiative).withContext(line).toBe(7);
    }
  });

  it('stands in mid-fight against a tap on the sheet, but not against a roll from the order', () => {
    begin('>Ann19 Orc9');
    const [roll, ...effects] = rollFromSheet('Initiative', '1d20+3');
    expect([effects, fight.shown(), lockedInitiative(ann.state, roll.payload)]).toEqual([
      [],
      '>Ann Orc @1',
      19,
    ]);
    const [stealth] = rollFromSheet('Stealth', '1d20');
    expect(lockedInitiative(ann.state, stealth.payload)).toBeUndefined();

    const order = valueOf(
      initiativeRollRequest(ann.state, currentEncounter(ann.state), fight.place('Ann', ann)),
    );
    ann.run(
      logRoll(
        order,
        rollWith(order.definition, () => 2),
      ),
    );
    expect(fight.shown(ann)).toBe('Orc >Ann @1');
  });

  it('lands for a Rolemaster skill of the initiative type, which the GM’s roll uses too', () => {
    begin('Ann', 'rolemaster');
    rollFromSheet('Quickness', '2d10+48');
    expect(fight.place('Ann').initiative).toBe(56);
    gm.run(enterInitiative(id, fight.idOf('Ann'), undefined));
    gm.run(rollForMissing(id));
    expect(fight.place('Ann').initiative).toBe(50);
  });

  it('is not replaced by a second skill of the initiative type', () => {
    begin('Ann', 'rolemaster');
    rollFromSheet('Quickness', '2d10+48');
    rollFromSheet('Mounted', '2d10+3');
    expect(fight.place('Ann').initiative).toBe(56);
  });

  it('is ruled out for an ordinary roll without reading the formulas of the other skills', () => {
    begin('>Ann19 Orc9', 'rolemaster');
    const [{ payload }] = rollFromSheet('Climb', 'd100+40');
    const [{ entity: swim }] = ann.run(createSkill(payload.character.id, skill('Swim', 'd100+20')));
    const view = ann.state.view('skill', swim);
    const readSwim = jasmine.createSpy().and.returnValue(view.value.formula);
    const value = Object.defineProperty({ ...view.value }, 'formula', { get: readSwim });
    expect(lockedInitiative(ann.state.with([{ ...view, value }]), payload)).toBeUndefined();
    expect(readSwim).not.toHaveBeenCalled();
  });
});
