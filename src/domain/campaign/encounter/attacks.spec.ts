import { WOUND_LEVELS } from '../../rulesets/d6/attacks.js';
import { d6 } from '../../rulesets/d6/d6.js';
import { parseDice } from '../../rulesets/define.js';
import { dnd5e } from '../../rulesets/dnd5e/dnd5e.js';
import { action, dice, TestBattle, WYRM } from '../../testing/battle.js';
import { codeOf, valueOf } from '../../testing/results.js';
import { createModifier } from '../modifiers/modifier-commands.js';
import { blindRollRequests, calledBy, callRollRequest, currentCall } from '../rolls/call-queries.js';
import { loggedRollOf } from '../rolls/logged-roll.js';
import { strikeRoll } from '../rolls/strike-commands.js';
import { labelledTypeOf, withLabelledType } from '../sheet/labelled-type.js';
import { undoAction } from '../undo.js';
import { affectCharacter, giveCondition } from '../workflows/own-state.js';
import { rollOnServer } from '../workflows/roll-on-server.js';
import {
  applyCritical,
  applyProposals,
  callForResistance,
  dismissProposals,
  needsEffect,
  nextTurnAfter,
  riderRequest,
  settledByEffect,
} from '../workflows/settle-proposals.js';
import { dueSaveRollRequest } from './commands/action-requests.js';
import { addMonsters, dismissCombatant } from './commands/combatants.js';
import { dealDamage } from './commands/deal-damage.js';
import { giveEffect, settleHeldEffects } from './commands/effects.js';
import { endEncounter, nextTurn, previousTurn } from './commands/encounter.js';
import { legendaryActionsOf } from './queries/combatant-actions.js';
import { unheldEffectsOf } from './queries/held-effects.js';
import { proposalsIn } from './queries/proposals.js';
import { characterStatusOf } from './queries/status.js';

const FIREBALL = { save: { ability: 'Dexterity', difficulty: 14, onSuccess: 'half' } };

describe('a 5e attack on a target', () => {
  let battle, sword;

  beforeEach(() => {
    battle = new TestBattle('>Ann20 Bo15');
    battle.add(WYRM);
    sword = battle.teach('Longsword', '1d20+5', { damage: [dice('1d8+3', 'slashing'), dice('1d6', 'cold')] });
    for (const name of ['Ann', 'Bo']) {
      battle.affect(name, { op: 'maximum', amount: 40 });
      battle.affect(name, { op: 'describe', defence: '16' });
    }
    battle.sync();
  });

  function strike(faces, chips = {}) {
    const roll = battle.strike(sword, ['Wyrm'], faces, chips);
    battle.sync();
    return roll;
  }

  it('hits on meeting the AC, and deals each type after its resistance', () => {
    strike([13, 6, 4]);
    expect(battle.texts()).toEqual([
      'Wyrm: Ann’s Longsword hits (18 against AC 18): 4 slashing (resistant) + 8 cold (vulnerable)',
    ]);
    battle.applyAll();
    expect([battle.hitPoints('Wyrm'), battle.texts()]).toEqual([108, []]);
  });

  it('has a switch for a conditional resistance', () => {
    strike([13, 6, 4]);
    const [{ key, switches }] = battle.proposals();
    expect(switches.filter(({ isShown }) => isShown).map(({ label }) => label)).toEqual([
      'Resistant to slashing from nonmagical attacks',
    ]);
    expect(battle.proposals({ [key]: { 'resistant slashing': false } })[0].harm.damage).toBe(17);
  });

  it('lets a natural 20 hit and a natural 1 miss, whatever the AC', () => {
    battle.affect('Wyrm', { op: 'describe', defence: '30' });
    strike([20, 1, 1, 1, 1]);
    expect(battle.proposals()[0].text).toMatch(/^hits critically .*: 2 slashing .* 4 cold/);
    battle.affect('Wyrm', { op: 'describe', defence: '2' });
    strike([1]);
    expect(battle.proposals()[1].text).toBe('misses (natural 1)');
  });

  it('drops a miss and a hit without damage when the turn passes, but keeps a hit with damage', () => {
    for (const faces of [[12, 1, 1], [15], [15, 1, 1]]) strike(faces);
    expect(battle.proposals().map(({ state }) => state)).toEqual(['miss', 'needs-damage', 'ready']);
    battle.gm.run(nextTurnAfter(battle.id, battle.proposals()));
    battle.affect('Wyrm', { op: 'describe', defence: '10' });
    expect(battle.proposals().map(({ state }) => state)).toEqual(['ready']);
  });

  it('arrives late from a phone that was offline, and can be dismissed and brought back', () => {
    battle.strike(sword, ['Wyrm'], [15, 1, 1]);
    battle.next(3);
    battle.sync();
    const dismissal = battle.gm.run(dismissProposals(battle.id, battle.proposals()));
    expect([battle.texts(), battle.history()[0].text]).toEqual([[], 'Ann’s Longsword: dismissed']);
    battle.gm.run(undoAction(dismissal));
    expect(battle.proposals().length).toBe(1);
  });

  it('proposes nothing for a roll that is struck out', () => {
    const roll = strike([15]);
    battle.gm.run(strikeRoll(roll, true));
    expect(battle.proposals()).toEqual([]);
  });

  it('finds the damage of a hit, and gives way to the hit once that is struck, in a log of any order', () => {
    const damage = strike([15, 1, 1]);
    const oldestFirst = () => battle.gm.foldable().flatMap((change) => loggedRollOf(change) ?? []);
    const states = () =>
      proposalsIn(battle.gm.state, battle.encounter(), oldestFirst()).map(({ state }) => state);
    expect(states()).toEqual(['ready']);
    battle.gm.run(strikeRoll(damage, true));
    expect(states()).toEqual(['needs-damage']);
  });

  it('is dealt once by two devices that are apart, however many hits each applies', () => {
    for (let hit = 0; hit < 15; hit++) battle.strike(sword, ['Wyrm'], [15, 1, 1]);
    battle.gm.run(giveEffect(battle.id, [battle.idOf('Ann')], 'Concentrating'));
    battle.use('Wyrm', 'Bite', ['Ann'], [15, 1, 1, 1]);
    battle.sync();
    battle.tablet.now += 500;
    for (const device of [battle.gm, battle.tablet]) battle.applyAll({}, device);
    battle.sync();
    expect([battle.hitPoints('Wyrm'), battle.hitPoints('Ann'), battle.place('Ann').saves.length]).toEqual([
      60, 31, 1,
    ]);
  });

  it('refuses to apply a proposal again', () => {
    strike([15, 1, 1]);
    const command = applyProposals(battle.id, battle.proposals());
    battle.gm.run(command);
    expect(codeOf(battle.gm.attempt(command))).toBe('already-settled');
  });

  it('offers the chips of the target’s conditions', () => {
    battle.gm.run(giveEffect(battle.id, [battle.idOf('Wyrm')], 'Paralyzed'));
    battle.sync();
    expect(strike([3, 14]).record.definition.modifiers).toEqual([{ name: 'Target paralyzed', value: 'adv' }]);
    const damage = strike([14, 1, 1, 1, 1], { 'target Paralyzed adv': false, 'target Paralyzed crit': true });
    expect([damage.record.dice.length, battle.proposals()[1].harm.isCritical]).toEqual([4, true]);
  });

  it('aims no skill that is neither attack nor damage, and nothing at the defeated', () => {
    expect(battle.strike(battle.teach('Stealth', '1d20+2'), ['Wyrm'], [5]).record.aim).toBeUndefined();
    battle.affect('Wyrm', { op: 'damage', amount: 120 });
    battle.sync();
    expect(strike([15]).record.aim).toBeUndefined();
  });

  it('rolls a monster’s attack and damage, with its own conditions, an alternative or the average', () => {
    battle.gm.run(giveEffect(battle.id, [battle.idOf('Wyrm')], 'Poisoned'));
    battle.use('Wyrm', 'Bite', ['Ann'], [18, 7], { isAverage: true });
    battle.use('Wyrm', 'Bite', ['Bo'], [7, 1, 2, 3, 4], { chips: { Poisoned: false }, extras: ['Enraged'] });
    expect(battle.texts()).toEqual([
      'Ann: Wyrm’s Bite hits (16 against AC 16): 17 piercing + 3 fire',
      'Bo: Wyrm’s Bite hits (16 against AC 16): 12 piercing + 4 fire',
    ]);
  });

  it('keeps a roll at a hidden target private, and tells a player nothing of it', () => {
    battle.gm.run(addMonsters(battle.id, { name: 'Stalker', hidden: true }));
    expect(battle.use('Wyrm', 'Bite', ['Stalker'], [9], { visibility: 'public' }).visibility).toBe('private');
    const aimAt = (targetId) => battle.ann.attempt(rollOnServer({ skillId: sword, targetId }));
    battle.sync();
    expect(aimAt(battle.idOf('Stalker'))).toEqual(aimAt('nobody'));
    expect(codeOf(aimAt('nobody'))).toBe('combatant-not-found');
    expect(JSON.stringify(battle.ann.foldable())).not.toMatch(/Stalker|scales|nonmagical|Bite/);
  });

  describe('at 0 hit points', () => {
    const deal = (amount, critical = false) => {
      battle.gm.run(dealDamage(battle.id, battle.idOf('Ann'), { parts: [{ amount, type: '' }], critical }));
      return battle.place('Ann').vitals.failures;
    };

    beforeEach(() => {
      battle.affect('Ann', { op: 'maximum', amount: 12 });
      battle.affect('Ann', { op: 'set', amount: 6 });
    });

    it('kills with damage left over that reaches the maximum', () => {
      expect([deal(18), battle.place('Ann').defeated, battle.history()[0].text]).toEqual([
        3,
        true,
        'Ann took 18 and died',
      ]);
    });

    it('does not kill with one less, or where temporary hit points take some', () => {
      expect(deal(17, true)).toBe(0);
      battle.affect('Ann', { op: 'set', amount: 6 });
      battle.affect('Ann', { op: 'temporary', amount: 1 });
      expect(deal(18)).toBe(0);
    });

    it('counts a critical hit as two failures', () => {
      deal(6);
      expect(deal(1, true)).toBe(2);
    });
  });

  describe('with a save', () => {
    it('halves for the save and again for resistance, so that 29 fire is 7', () => {
      battle.add({ name: 'Imp', hitPoints: 20, resistances: [{ type: 'fire', effect: 'resistant' }] });
      battle.use('Wyrm', 'Breath', ['Imp'], [6, 6, 6, 6, 4, 1]);
      battle.resist(battle.proposals()[0], [15]);
      expect(battle.texts()).toEqual(['Imp: Wyrm’s Breath saved (15 against DC 15): 7 fire (resistant)']);
    });

    it('calls on the players without a DC, and applies and undoes all at once', () => {
      battle.teach('DEX save', '1d20+3');
      battle.use('Wyrm', 'Breath', ['Ann', 'Bo'], [2, 2, 2, 2, 2, 3], { visibility: 'public' });
      battle.gm.run(callForResistance(battle.proposals()));
      battle.sync();
      expect(JSON.stringify(battle.bo.foldable())).not.toMatch(/Breath|difficulty/);
      for (const [index, phone] of [battle.ann, battle.bo].entries()) {
        const call = currentCall(phone.state);
        battle.roll(
          valueOf(
            callRollRequest(
              phone.state.get('campaign', 'campaign'),
              call,
              calledBy(phone.state, call)[index],
            ),
          ),
          [12],
          phone,
        );
      }
      battle.sync();
      const applied = battle.applyAll();
      expect([battle.hitPoints('Ann'), battle.hitPoints('Bo')]).toEqual([34, 27]);
      battle.gm.run(undoAction(applied));
      expect([battle.hitPoints('Ann'), battle.hitPoints('Bo'), battle.proposals().length]).toEqual([
        40, 40, 2,
      ]);
    });

    it('fails a paralysed creature’s Dexterity save without a roll', () => {
      battle.gm.run(giveEffect(battle.id, [battle.idOf('Bo')], 'Paralyzed'));
      battle.use('Wyrm', 'Breath', ['Bo']);
      expect(battle.texts()).toEqual(['Bo: Wyrm’s Breath failed (Paralyzed): 6 fire']);
    });

    it('rolls with Magic Resistance, and offers Legendary Resistance while it lasts', () => {
      const spell = battle.teach('Frost', '2d6[cold]', FIREBALL);
      const cast = () => {
        battle.strike(spell, ['Wyrm'], [5, 5]);
        battle.sync();
        return battle.resist(battle.proposals()[0], [3, 9]);
      };
      expect(cast().record.total).toBe(8);
      expect(battle.texts()).toEqual(['Wyrm: Ann’s Frost failed (8 against DC 14): 20 cold (vulnerable)']);
      battle.applyAll({ [battle.proposals()[0].key]: { 'Legendary Resistance': true } });
      expect(battle.hitPoints('Wyrm')).toBe(110);
      cast();
      expect(battle.proposals()[0].switches.map(({ key }) => key)).not.toContain('Legendary Resistance');
    });

    it('offers every resistance for damage that has no type', () => {
      battle.strike(battle.teach('Fireball', '2d6', FIREBALL), ['Wyrm'], [5, 5]);
      battle.sync();
      const [{ key }] = battle.proposals();
      expect(battle.proposals({ [key]: { saves: false } })[0].harm.damage).toBe(10);
      expect(battle.proposals({ [key]: { saves: false, 'immune fire': true } })[0].harm.damage).toBe(0);
    });

    it('takes nobody else’s roll for a save', () => {
      battle.use('Wyrm', 'Breath', ['Bo']);
      const { state } = battle.ann;
      const forged = {
        definition: valueOf(parseDice('1d20+99')),
        character: state.get('character', battle.idOf('Ann')),
        visibility: 'public',
        resists: battle.proposals()[0].attack,
      };
      battle.roll(forged, [], battle.ann);
      battle.sync();
      expect(battle.proposals()[0].state).toBe('needs-roll');
    });
  });
});

describe('a monster’s uses', () => {
  it('recharge by a roll at its turn, when its legendary actions refill too', () => {
    const battle = new TestBattle('>Ann20');
    battle.add(WYRM);
    const left = () => [
      battle.action('Wyrm', 'Breath').use.left,
      legendaryActionsOf(battle.gm.state, battle.encounter(), battle.place('Wyrm')).left,
    ];
    battle.use('Wyrm', 'Breath', []);
    battle.use('Wyrm', 'Wings', []);
    expect(left()).toEqual([0, 1]);
    battle.gm.faces = [4];
    battle.next();
    expect(left()).toEqual([0, 3]);
    battle.gm.faces = [5];
    battle.next();
    const turn = battle.gm.run(nextTurn(battle.id));
    expect(left()).toEqual([1, 3]);
    expect(turn.filter(({ entity }) => entity === 'log').map(({ audience }) => audience)).toEqual(['gm']);
    battle.gm.run(undoAction(turn));
    expect(left()).toEqual([0, 3]);
  });
});

describe('concentration', () => {
  for (const [edition, difficulty] of [
    ['2014', 40],
    ['2024', 30],
  ])
    it(`has DC ${difficulty} after 80 damage in ${edition}`, () => {
      const battle = new TestBattle('>Ann20', 'dnd5e', { edition });
      battle.gm.run(giveEffect(battle.id, [battle.idOf('Ann')], 'Concentrating'));
      battle.affect('Ann', { op: 'damage', amount: 80 });
      expect(battle.place('Ann').saves[0].difficulty).toBe(difficulty);
    });

  it('is rolled from the prompt, and once lost offers to end what it held', () => {
    const battle = new TestBattle('>Ann20 Bo10');
    battle.add(WYRM);
    const [wyrm, bo] = [battle.idOf('Wyrm'), battle.idOf('Bo')];
    battle.gm.run(giveEffect(battle.id, [bo], 'Charmed', undefined, wyrm));
    const save = (face) => {
      battle.affect('Wyrm', { op: 'damage', amount: 24 });
      battle.roll(
        valueOf(dueSaveRollRequest(battle.gm.state, battle.encounter(), wyrm, battle.place('Wyrm').saves[0])),
        [face],
      );
      return [...unheldEffectsOf(battle.gm.state, battle.encounter())].map(([id, effects]) => [
        id,
        effects.map(({ name }) => name),
      ]);
    };
    expect([save(3), battle.shown()]).toEqual([[], '>Ann Bo(Charmed) Wyrm(Concentrating) @1']);
    expect(save(2)).toEqual([[wyrm, ['Charmed']]]);
    const ending = battle.gm.run(settleHeldEffects(battle.id, wyrm, 'end'));
    expect(battle.shown()).toBe('>Ann Bo Wyrm @1');
    battle.gm.run(undoAction(ending));
    battle.gm.run(settleHeldEffects(battle.id, wyrm, 'keep'));
    expect([battle.shown(), unheldEffectsOf(battle.gm.state, battle.encounter()).size]).toEqual([
      '>Ann Bo(Charmed) Wyrm @1',
      0,
    ]);
  });

  it('is rolled by a player between fights', () => {
    const battle = new TestBattle('>Ann20');
    const [{ ann }, id] = [battle, battle.idOf('Ann')];
    battle.teach('Constitution save', '1d20+4');
    battle.gm.run(endEncounter(battle.id));
    battle.sync();
    ann.run(giveCondition(id, 'Concentrating'));
    ann.run(affectCharacter(id, { op: 'damage', amount: 3 }));
    battle.roll(
      valueOf(dueSaveRollRequest(ann.state, undefined, id, characterStatusOf(ann.state, id).saves[0])),
      [5],
      ann,
    );
    expect(characterStatusOf(ann.state, id).effects).toEqual([]);
  });
});

describe('a D6 attack', () => {
  const judge = (damage, resisted, woundLevel = 0) =>
    d6.fight.attacks.judge({
      isCritical: false,
      damage: [{ type: '', amount: damage }],
      resisted,
      defence: '',
      resistances: [],
      woundLevel,
      choices: {},
    });

  it('wounds by how far the damage is ahead of the resistance', () => {
    const levels = [0, 1, 3, 4, 8, 9, 12, 13, 15, 16].map(
      (ahead) => WOUND_LEVELS[judge(10 + ahead, 10).harm?.wound - 1],
    );
    expect(levels).toEqual([
      undefined,
      'Stunned',
      'Stunned',
      'Wounded',
      'Wounded',
      'Incapacitated',
      'Incapacitated',
      'Mortally wounded',
      'Mortally wounded',
      'Dead',
    ]);
    expect(judge(12, 10, 2).text).toBe('hits: 12 damage against 10, Stunned, so now Severely wounded');
  });

  for (const target of ['Guard', 'Ann'])
    it(`makes two wounds severe on ${target}, and counts each once on two devices`, () => {
      const battle = new TestBattle('>Ann20', 'd6');
      battle.add({
        name: 'Guard',
        defence: '8',
        soak: '2D',
        actions: [action('Rifle', { roll: '2D', damage: [dice('2D')] })],
      });
      battle.teach('Strength', '2D');
      battle.sync();
      for (let hit = 0; hit < 2; hit++) {
        battle.use('Guard', 'Rifle', [target], [4, 4, 5, 5]);
        battle.resist(battle.proposals()[hit], [3, 3]);
      }
      battle.sync();
      battle.gm.run(applyProposals(battle.id, battle.proposals().slice(0, 1)));
      battle.applyAll({}, battle.tablet);
      battle.sync();
      expect(battle.place(target).health).toBe('Severely wounded');
      battle.use('Guard', 'Rifle', [target], [5, 5, 5, 5], { chips: { wounds: false } });
      expect(battle.resist(battle.proposals()[0], [3, 3]).record.total)
        .withContext('wounds spare resistance')
        .toBe(6);
    });
});

describe('a Rolemaster attack', () => {
  let battle;

  beforeEach(() => {
    battle = new TestBattle('>Ann20', 'rolemaster');
    battle.add({ name: 'Troll', hitPoints: 100, defence: 'AT 11, DB 20' });
    battle.affect('Troll', { op: 'count', counter: 'parry', amount: 10 });
    battle.strike(battle.teach('Broadsword', 'd100!+70', {}, { fumbleRange: 3 }), ['Troll'], [55]);
    battle.sync();
  });

  it('gives the total less the defensive bonus with any parry, and the armour type', () => {
    expect(battle.texts()).toEqual(['Troll: Ann’s Broadsword is 95 against AT 11 (125 less DB 30)']);
  });

  it('takes a whole critical as one action, once on two devices', () => {
    const numbers = { Hits: 18, Bleeding: 3, Stun: 2, 'No parry': 1, Penalty: 20 };
    const stun = () =>
      battle.gm.run(giveEffect(battle.id, [battle.idOf('Troll')], 'Stunned', { edge: 'end', turns: 1 }));
    stun();
    battle.sync();
    const [mine, theirs] = [battle.gm, battle.tablet].map((device) =>
      device.run(applyCritical(battle.id, battle.idOf('Troll'), numbers, battle.proposals({}, device)[0])),
    );
    battle.sync();
    expect([battle.hitPoints('Troll'), battle.place('Troll').marks]).toEqual([
      82,
      ['Bleeding 3', 'Wound penalty 20', 'Parry 10', 'Stunned 3', 'Unable to parry 1'],
    ]);
    for (const changes of [mine, theirs]) battle.gm.run(undoAction(changes));
    expect([battle.hitPoints('Troll'), battle.place('Troll').marks]).toEqual([
      100,
      ['Parry 10', 'Stunned 1'],
    ]);
  });

  it('refuses a number that is out of range, by its field', () => {
    expect(
      battle.gm.attempt(applyCritical(battle.id, battle.idOf('Troll'), { Bleeding: 100 })).error.field,
    ).toBe('Bleeding');
  });
});

describe('a blind roll', () => {
  it('has the chips that are on, and leaves nothing for the player to see', () => {
    const battle = new TestBattle('Ann');
    const id = battle.idOf('Ann');
    battle.teach('Initiative', '1d20+4');
    battle.ann.run(
      createModifier(id, {
        name: 'Guidance',
        value: '+1d4',
        scope: { kinds: [], only: null },
        lifetime: 'next-roll',
        on: true,
      }),
    );
    battle.sync();
    const before = battle.ann.changes.size;
    const { state } = battle.gm;
    const roll = battle.roll(valueOf(blindRollRequests(state, 'initiative', [id]))[0], [10, 3]);
    battle.sync();
    expect([roll.record.total, battle.ann.changes.size]).toEqual([17, before]);
  });
});

describe('proposals under strain', () => {
  let battle, sword;

  beforeEach(() => {
    battle = new TestBattle('>Ann20 Orc15');
    battle.add(WYRM);
    sword = battle.teach('Spear', '1d20+5', { damage: [dice('1d8', 'piercing')] });
    battle.affect('Ann', { op: 'maximum', amount: 12 });
    battle.affect('Ann', { op: 'set', amount: 6 });
    battle.sync();
  });

  it('undo a hit that two devices have applied with one tap', () => {
    battle.strike(sword, ['Wyrm'], [15, 8]);
    battle.sync();
    for (const device of [battle.gm, battle.tablet]) battle.applyAll({}, device);
    battle.sync();
    const [last] = battle
      .history()
      .filter(({ text }) => text === 'Wyrm took 8 (on two devices, counted once)');
    battle.gm.run(undoAction(last.changes));
    expect([battle.hitPoints('Wyrm'), battle.proposals().length]).toEqual([120, 1]);
  });

  it('do not kill by a second application that is ignored', () => {
    battle.use('Wyrm', 'Breath', ['Ann'], [3, 3, 3, 3, 3, 3]);
    battle.sync();
    const [{ key }] = battle.proposals();
    battle.tablet.now = battle.gm.now + 500;
    battle.applyAll({ [key]: { saves: true } });
    battle.applyAll({ [key]: { saves: false } }, battle.tablet);
    battle.sync();
    expect([battle.hitPoints('Ann'), battle.place('Ann').vitals.failures]).toEqual([0, 0]);
  });

  it('say when a hit would drop or kill', () => {
    for (const face of [1, 3]) battle.use('Wyrm', 'Breath', ['Ann'], Array(6).fill(face));
    const failed = Object.fromEntries(battle.proposals().map(({ key }) => [key, { saves: false }]));
    expect(battle.proposals(failed).map(({ consequence }) => consequence)).toEqual(['drops to 0', 'dies']);
  });

  it('go on to the save that a hit forces, and leave a failed save without damage to an effect', () => {
    const save = { ability: 'Constitution', difficulty: 11, onSuccess: 'none' };
    battle.add({ name: 'Ghoul', actions: [action('Claw', { roll: '+4', damage: [dice('1d4')], save })] });
    battle.use('Ghoul', 'Claw', ['Orc'], [10, 2]);
    const [hit] = battle.proposals();
    battle.applyAll();
    battle.roll(valueOf(riderRequest(battle.gm.state, battle.encounter(), hit)));
    battle.resist(battle.proposals()[0], [3]);
    expect([battle.texts(), battle.proposals().map(needsEffect)]).toEqual([
      ['Orc: Ghoul’s Claw failed (3 against DC 11)'],
      [true],
    ]);
    battle.gm.run(settledByEffect(battle.id, battle.proposals()));
    expect(battle.proposals()).toEqual([]);
  });

  it('take the type of a spell from its label, which the form sets', () => {
    const { play } = dnd5e;
    expect(
      ['8d6', '8d6[Cold]+2', '1d6+2[bonus]'].map((each) => withLabelledType(play, each, 'fire')),
    ).toEqual(['8d6[fire]', '8d6+2[fire]', '1d6+2[fire]']);
    expect(
      ['8d6[Fire]', '2d6[fire]+1d6[cold]', withLabelledType(play, '1d6[fire]', '')].map((each) =>
        labelledTypeOf(play, each),
      ),
    ).toEqual(['fire', '', '']);
  });

  it('let the first save stand', () => {
    battle.use('Wyrm', 'Breath', ['Orc']);
    for (const face of [2, 19]) battle.resist(battle.proposals()[0], [face]);
    expect(battle.proposals()[0].text).toMatch(/^failed \(2 /);
  });

  it('refuse a player’s change that would use up the key of a hit', () => {
    battle.use('Wyrm', 'Breath', ['Ann']);
    const [{ key }] = battle.proposals();
    expect(
      codeOf(battle.ann.attempt(affectCharacter(battle.idOf('Ann'), { op: 'damage', amount: 0, key }))),
    ).toBe('forbidden');
    expect(
      codeOf(
        battle.ann.attempt(
          dealDamage(battle.id, battle.idOf('Ann'), { parts: [{ amount: 1, type: '' }], key }),
        ),
      ),
    ).toBe('ok');
  });

  it('are at most 40 from one player at a time, the newest', () => {
    for (let hit = 0; hit < 42; hit++) battle.strike(sword, ['Orc'], [hit < 2 ? 1 : 15]);
    battle.sync();
    expect(battle.proposals().map(({ state }) => state)).toEqual(Array(40).fill('needs-damage'));
  });

  it('take no d20 of a save skill for damage, and no inspiration die', () => {
    battle.strike(battle.teach('Bardic Inspiration', '1d6'), ['Orc'], [3]);
    battle.strike(
      battle.teach('Hold', '1d20+5', { save: { ability: 'Wisdom', difficulty: 14, onSuccess: 'none' } }),
      ['Orc'],
      [10],
    );
    battle.sync();
    battle.resist(battle.proposals()[0], [2]);
    expect(battle.texts()).toEqual(['Orc: Ann’s Hold failed (2 against DC 14)']);
  });

  it('count a character at 0 hit points as unconscious', () => {
    battle.affect('Ann', { op: 'damage', amount: 6 });
    battle.use('Wyrm', 'Breath', ['Ann']);
    expect(battle.proposals()[0].text).toBe('failed (Unconscious): 6 fire');
  });

  it('spend the last Legendary Resistance once', () => {
    for (let cast = 0; cast < 2; cast++) battle.use('Wyrm', 'Wings', ['Wyrm']);
    const choices = Object.fromEntries(
      battle.proposals().map(({ key }) => [key, { saves: false, 'Legendary Resistance': true }]),
    );
    expect(codeOf(battle.gm.attempt(applyProposals(battle.id, battle.proposals(choices))))).toBe('none-left');
  });

  it('refill a creature whose turn comes by a removal, and not again after Previous', () => {
    battle.use('Wyrm', 'Wings', []);
    battle.next();
    battle.gm.run(dismissCombatant(battle.id, battle.idOf('Orc')));
    expect(legendaryActionsOf(battle.gm.state, battle.encounter(), battle.place('Wyrm')).left).toBe(3);
    battle.use('Wyrm', 'Breath', []);
    battle.gm.run(previousTurn(battle.id));
    battle.gm.faces = [6];
    battle.next();
    expect(battle.action('Wyrm', 'Breath').use.left).toBe(0);
  });
});
