import { TestPlayer } from '../../testing/player.js';
import { codeOf, valueOf } from '../../testing/results.js';
import { giveEffect } from '../encounter/commands/effects.js';
import { addMonsters, addParty } from '../encounter/commands/combatants.js';
import {
  createEncounter,
  endEncounter,
  prepareEncounter,
  openEncounter,
} from '../encounter/commands/encounter.js';
import { rollForMissing } from '../encounter/commands/initiative.js';
import { deathSaveRollRequest } from '../encounter/commands/roll-requests.js';
import { situationOf } from '../encounter/queries/situation.js';
import { withChips } from '../encounter/queries/with-chips.js';
import { setRules } from '../roster/campaign-commands.js';
import { skill } from '../../testing/replica.js';
import { createResource } from '../resources/resource-commands.js';
import { createCharacter } from '../sheet/character-commands.js';
import { createGroup, createSkill, editSkill } from '../sheet/sheet-commands.js';
import { undoAction } from '../undo.js';
import { affectCharacter, endCondition, giveCondition, settleOwnSave } from '../workflows/own-state.js';
import { endFight, openConditionsOf } from '../workflows/rest.js';
import { rollOnServer } from '../workflows/roll-on-server.js';
import { setActions } from './chip-commands.js';
import { createModifier } from './modifier-commands.js';

describe('chips in 5e', () => {
  let ann, skills;
  const all = () => skills.map((id) => ann.modifiersOn(id));
  const give = (name, duration?) => ann.phone.run(giveCondition(ann.id, name, duration));

  beforeEach(() => {
    ann = new TestPlayer();
    skills = [
      ['Stealth'],
      ['Sword attack'],
      ['Dexterity save'],
      ['Wisdom save'],
      ['Initiative'],
      ['Fireball', '8d6'],
    ].map(([name, dice = '1d20+2']) => ann.addSkill(name, dice));
  });

  it('apply to the rolls in their scope', () => {
    ann.addModifier('A', '+1');
    ann.addModifier('B', '+1', { kinds: ['check'] });
    ann.addModifier('C', '+1', { kinds: ['save', 'damage'] });
    ann.addModifier('D', '+1', { only: skills[5] });
    const group = ann.phone.make(
      createGroup(ann.id, { name: 'Mind', formula: { expression: '1d20', options: {} } }),
    );
    ann.phone.run(editSkill(skills[3], { group, kind: 'other' }));
    ann.addModifier('E', '+1', { only: group });
    expect(all().map((text) => text.replace(/[^A-Z]/g, ''))).toEqual(['AB', 'A', 'AC', 'E', 'AB', 'CD']);
    expect(ann.roll({ expression: '1d20', characterId: ann.id }).record.definition.modifiers).toBeUndefined();
  });

  it('last for the next roll that they apply to, or until switched off', () => {
    ann.addModifier('Guidance', '+1d4', { kinds: ['check'], lifetime: 'next-roll' });
    ann.addModifier('Cover', '-2');
    expect([1, 0, 0].map((index) => ann.modifiersOn(skills[index]))).toEqual([
      'Cover -2',
      'Guidance +1d4, Cover -2',
      'Cover -2',
    ]);
    ann.switch('Cover', false);
    expect(ann.modifiersOn(skills[0])).toBe('');
  });

  it('last as long as an effect, also one whose source is hidden', () => {
    ann.addModifier('Hex', '-1', { lifetime: 'effect' });
    expect(ann.modifiersOn(skills[0])).toBe('');
    const { fight } = ann;
    fight.gm.run(addMonsters(fight.id, { name: 'Hag', hidden: true }));
    fight.gm.run(giveEffect(fight.id, [ann.id], 'hex', { anchor: fight.idOf('Hag'), edge: 'end', turns: 1 }));
    fight.sync();
    expect(ann.modifiersOn(skills[0])).toBe('Hex -1');
    expect(JSON.stringify(ann.phone.foldable())).not.toContain('Hag');
    fight.next(3);
    fight.sync();
    expect(ann.modifiersOn(skills[0])).toBe('');
  });

  for (const [condition, expected] of Object.entries({
    Poisoned: ['dis', 'dis', '', '', 'dis', ''],
    Frightened: ['dis', 'dis', '', '', 'dis', ''],
    Blinded: ['', 'dis', '', '', '', ''],
    Prone: ['', 'dis', '', '', '', ''],
    Restrained: ['', 'dis', 'dis', '', '', ''],
    Invisible: ['', 'adv', '', '', '', ''],
    Bless: ['', '+1d4', '+1d4', '+1d4', '', ''],
  }))
    it(`come by themselves with ${condition}`, () => {
      give(condition);
      expect(all()).toEqual(expected.map((value) => value && `${condition} ${value}`));
    });

  it('follow exhaustion by the edition, on death saves too', () => {
    const at = (amount) => {
      ann.phone.run(affectCharacter(ann.id, { op: 'count', counter: 'exhaustion', amount }));
      return all().map((text) => text.replace('Exhaustion ', ''));
    };
    expect([at(2), at(3)]).toEqual([
      ['dis', '', '', '', 'dis', ''],
      ['dis', 'dis', 'dis', 'dis', 'dis', ''],
    ]);
    ann.fight.gm.run(setRules({ edition: '2024' }));
    ann.fight.sync();
    expect(at(2)).toEqual(['-4', '-4', '-4', '-4', '-4', '']);
    const { state, actor } = ann.phone;
    const save = valueOf(
      withChips(state, actor, valueOf(deathSaveRollRequest(state, state.get('character', ann.id)))),
    );
    expect(save.definition.modifiers).toEqual([{ name: 'Exhaustion', value: '-4' }]);
  });

  it('stay off for one case of a condition, and are on for the next', () => {
    give('Frightened');
    ann.switch('Frightened', false);
    expect(ann.modifiersOn(skills[0])).toBe('');
    ann.phone.run(endCondition(ann.id, ann.status().effects[0].id));
    give('Frightened');
    expect(ann.modifiersOn(skills[0])).toBe('Frightened dis');
  });

  it('do not come by themselves where the GM has not turned that on', () => {
    ann.fight.gm.run(setRules({ conditionsChangeRolls: false }));
    ann.fight.sync();
    give('Poisoned');
    expect(ann.modifiersOn(skills[0])).toBe('');
  });

  it('are on the initiative that the GM rolls for those missing', () => {
    ann.addModifier('Alert', '+5', { kinds: ['initiative'] });
    const { gm } = ann.fight;
    ann.fight.sync();
    const id = gm.make(prepareEncounter('Next'));
    for (const command of [openEncounter(id), addParty(id), rollForMissing(id)]) gm.run(command);
    expect(gm.state.get('encounter', id).order.combatants[0].initiative).toBe(8);
  });

  it('are not used up by the GM’s secret roll for a player, which changes nothing that the player can see', () => {
    ann.addModifier('Guidance', '+1d4', { lifetime: 'next-roll' });
    ann.phone.run(editSkill(skills[0], { cost: { resource: ann.addResource('Ki', 2), amount: 1 } }));
    ann.fight.sync();
    const changes = ann.fight.gm.run(rollOnServer({ skillId: skills[0], visibility: 'private' }));
    expect(changes.map(({ audience }) => audience)).toEqual(['gm']);
  });

  it('show without their names, cost or save on a secret NPC’s public roll', () => {
    const { gm } = ann.fight;
    const [traitor, scope] = [gm.make(createCharacter('Stranger', { npc: true })), { kinds: [], only: null }];
    gm.run(
      createModifier(traitor, { name: 'Secret ring', value: '+3', scope, lifetime: 'until-off', on: true }),
    );
    const resource = gm.make(createResource(traitor, { name: 'Secret charms', maximum: 2, refills: [] }));
    const details = {
      cost: { resource, amount: 1 },
      save: { ability: 'Wisdom', difficulty: 17, onSuccess: 'none' },
    };
    const skillId = gm.make(createSkill(traitor, { ...skill('Charm', '1d20'), ...details }));
    expect(ann.roll({ skillId, visibility: 'public' }, [4], gm).record.breakdown).toBe('4 +3 (Modifier) = 7');
    expect(JSON.stringify(ann.fight.publicChanges())).not.toMatch(
      new RegExp(`Secret|difficulty|${resource}`),
    );
    expect(ann.left(resource, gm)).toBe(1);
  });

  it('know a skill in a group of saves, and a weapon by its name', () => {
    give('Bless');
    const group = ann.phone.make(createGroup(ann.id, skill('Skills and saves', '1d20')));
    const ids = [ann.addSkill('Perception', '1d20', { group }), ann.addSkill('Longsword', '1d20')];
    expect(ids.map((id) => ann.modifiersOn(id))).toEqual(['', 'Bless +1d4']);
  });

  it('belong to their character’s owner, and need a value that can be rolled', () => {
    const input = {
      name: 'Luck',
      value: '+1',
      scope: { kinds: [], only: null },
      lifetime: 'until-off',
      on: true,
    };
    expect(codeOf(ann.fight.bo.attempt(createModifier(ann.id, input)))).toBe('forbidden');
    expect(codeOf(ann.fight.bo.attempt(setActions(situationOf(ann.phone.state, ann.id), 2)))).toBe(
      'forbidden',
    );
    expect(ann.phone.attempt(createModifier(ann.id, { ...input, value: '+1d' })).error.field).toBe('value');
  });
});

describe('a condition without a duration', () => {
  let ann, fight;
  const names = (device) => ann.status(device).effects.map(({ name }) => name);
  beforeEach(() => ({ fight } = ann = new TestPlayer()));

  it('outlasts the fight unless it is ended with it, even if it was added apart', () => {
    for (const name of ['Poisoned', 'Prone']) fight.gm.run(giveEffect(fight.id, [ann.id], name));
    fight.gm.run(giveEffect(fight.id, [ann.id], 'Blinded', { edge: 'end', turns: 5 }));
    ann.phone.run(giveCondition(ann.id, 'Cursed'));
    const [, prone] = openConditionsOf(fight.gm.state, [ann.id]);
    const ending = fight.gm.run(endFight(fight.id, [prone]));
    fight.sync();
    expect(names(ann.phone).sort()).toEqual(['Cursed', 'Poisoned']);
    fight.gm.run(undoAction(ending));
    expect(names(fight.gm).sort()).toEqual(['Blinded', 'Cursed', 'Poisoned', 'Prone']);
  });

  it('stays secret while only prepared, and is kept when the next encounter replaces its own', () => {
    const { gm } = fight;
    gm.run(endEncounter(fight.id));
    const id = gm.make(prepareEncounter('Trap'));
    for (const command of [addParty(id), giveEffect(id, [ann.id], 'Charmed')]) gm.run(command);
    expect(JSON.stringify(fight.publicChanges())).not.toContain('Charmed');
    for (const command of [openEncounter(id), createEncounter('Next')]) gm.run(command);
    fight.sync();
    expect(names(ann.phone)).toEqual(['Charmed']);
  });

  it('does not keep a fight from ending when there is no room for it', () => {
    for (let count = 0; count < 50; count++) ann.phone.run(giveCondition(ann.id, `Curse ${count}`));
    ann.phone.run(() => [
      {
        entity: fight.id,
        audience: 'all',
        type: 'encounter.effect-added',
        payload: { combatant: ann.id, id: 'one', name: 'More' },
      },
    ]);
    fight.sync();
    expect(codeOf(fight.gm.attempt(endFight(fight.id)))).toBe('ok');
  });

  it('calls for a save to keep concentrating between fights too', () => {
    ann.phone.run(giveCondition(ann.id, 'Concentrating'));
    fight.gm.run(endEncounter(fight.id));
    fight.sync();
    ann.phone.run(affectCharacter(ann.id, { op: 'damage', amount: 30 }));
    const [save] = ann.status().saves;
    expect(save.difficulty).toBe(15);
    ann.phone.run(settleOwnSave(ann.id, save.id, 'lost'));
    expect([names(ann.phone), ann.status().saves]).toEqual([[], []]);
  });
});

describe('chips in D6', () => {
  let ann, blaster, soak;
  const wound = (amount) =>
    ann.phone.run(affectCharacter(ann.id, { op: 'count', counter: 'wounds', amount }));
  const nextRound = () => {
    ann.fight.next(2);
    ann.fight.sync();
  };
  beforeEach(() => {
    ann = new TestPlayer('d6');
    [blaster, soak] = [ann.addSkill('Blaster', '4D'), ann.addSkill('Damage resistance', '3D')];
  });

  it('take dice for a wound, without adding up, and spare damage resistance', () => {
    ann.phone.run(giveCondition(ann.id, 'Stunned'));
    const chips = [0, 1, 2, 3, 4].map((level) => wound(level) && ann.modifiersOn(blaster));
    expect(chips).toEqual([
      'Stunned -1D',
      'Stunned -1D',
      'Wounded -1D',
      'Severely wounded -2D',
      'Incapacitated -3D',
    ]);
    expect(ann.modifiersOn(soak)).toBe('');
  });

  it('are on again for the next wound after being switched off', () => {
    wound(2);
    ann.switch('Wounded', false);
    expect([ann.modifiersOn(blaster), wound(0) && wound(2) && ann.modifiersOn(blaster)]).toEqual([
      '',
      'Wounded -1D',
    ]);
  });

  it('take a die for a stun in this round and the next', () => {
    wound(1);
    const rounds = [1, 2, 3].map(() => [ann.modifiersOn(blaster), nextRound()][0]);
    expect(rounds).toEqual(['Stunned -1D', 'Stunned -1D', '']);
    wound(1);
    expect(ann.modifiersOn(blaster)).toBe('Stunned -1D');
  });

  it('take a die for each further action until the round ends, and say when none is left', () => {
    const act = (count) => ann.phone.run(setActions(situationOf(ann.phone.state, ann.id), count));
    act(5);
    expect(codeOf(ann.phone.attempt(rollOnServer({ skillId: blaster })))).toBe('no-dice-left');
    act(3);
    expect([ann.modifiersOn(blaster), ann.modifiersOn(soak)]).toEqual(['3 actions -2D', '']);
    nextRound();
    expect(ann.modifiersOn(blaster)).toBe('');
  });
});

describe('chips in Rolemaster', () => {
  it('take the wound penalty from actions, and move a parry from attacks to the defence', () => {
    const ann = new TestPlayer('rolemaster');
    const skills = ['Broadsword', 'Climb', 'Poison resistance'].map((name) =>
      ann.addSkill(name, 'd100!+50', {}, { fumbleRange: 5 }),
    );
    skills.push(ann.addSkill('Critical', 'd100+0'));
    for (const change of [
      { op: 'describe', defence: '14 / -5' },
      { op: 'count', counter: 'penalty', amount: 20 },
      { op: 'tally', counter: 'parry', by: 30, most: 300 },
    ])
      ann.phone.run(affectCharacter(ann.id, change));
    expect(skills.map((id) => ann.modifiersOn(id))).toEqual([
      'Wound penalty -20, Parry -30',
      'Wound penalty -20',
      '',
      '',
    ]);
    expect(ann.fight.place('Ann', ann.phone).defence).toBe('14 / 25');
    const shown = ['DB 25 AT 14', 'AT 14 DB 25', '25 (AT 14)', '25 DB, AT 14', 'AT 14', ''].map(
      (defence) =>
        ann.phone.run(affectCharacter(ann.id, { op: 'describe', defence })) && ann.status().defence,
    );
    expect(shown).toEqual(['DB 55 AT 14', 'AT 14 DB 55', '55 (AT 14)', '55 DB, AT 14', 'AT 14 +30', '+30']);
  });
});
