import { createCreature } from '../campaign/bestiary/creature-commands.js';
import { actionRollRequest } from '../campaign/encounter/commands/action-requests.js';
import { addMonsters } from '../campaign/encounter/commands/combatants.js';
import { actionsIn } from '../campaign/encounter/queries/combatant-actions.js';
import { proposalsIn } from '../campaign/encounter/queries/proposals.js';
import { withChips } from '../campaign/encounter/queries/with-chips.js';
import { damageAfter, damageRequest } from '../campaign/rolls/follow-up.js';
import { loggedRollOf } from '../campaign/rolls/logged-roll.js';
import { setRules } from '../campaign/roster/campaign-commands.js';
import { readFormula } from '../campaign/sheet/formula.js';
import { createSkill } from '../campaign/sheet/sheet-commands.js';
import { logRoll } from '../campaign/workflows/log-roll.js';
import { applyProposals, resistanceRequest } from '../campaign/workflows/settle-proposals.js';
import { ROLL_LOG } from '../changes/change.js';
import { rollWith } from '../rulesets/roll.js';
import { hitPointsOf } from '../vitals.js';
import { TestFight } from './fight.js';
import { skill } from './replica.js';
import { valueOf } from './results.js';

/** A `TestFight` with creatures from the bestiary, in which anyone can attack. */
export class TestBattle extends TestFight {
  constructor(line, ruleset = 'dnd5e', rules = {}) {
    super(line, ruleset);
    this.gm.run(setRules({ conditionsChangeRolls: true, ...rules }));
    this.sync();
  }

  add(creature, more = {}) {
    const id = this.gm.make(createCreature(creature));
    this.gm.run(addMonsters(this.id, { name: creature.name, creature: id, ...more }));
    this.sync();
    return id;
  }

  encounter(device = this.gm) {
    return device.state.get('encounter', this.id);
  }

  /** Rolls a request as the app does, with the chips that apply. */
  roll(request, faces = [], device = this.gm) {
    const completed = valueOf(withChips(device.state, device.actor, request));
    const roll = rollWith(completed.definition, () => faces.shift() ?? 1);
    return loggedRollOf(device.run(logRoll(completed, roll))[0]);
  }

  action(label, name, device = this.gm) {
    return actionsIn(device.state, this.encounter(device), this.place(label)).find(
      (each) => each.name === name,
    );
  }

  /** A monster's action with its damage. Returns the last roll. */
  use(label, name, targets, faces = [], { chips = {}, device = this.gm, ...more } = {}) {
    const action = this.action(label, name, device);
    const choices = {
      aiming: { targets: targets.map((each) => this.idOf(each)), chips },
      visibility: 'private',
      extras: [],
      ...more,
    };
    const request = valueOf(
      actionRollRequest(device.state, this.encounter(device), this.place(label), action, choices),
    );
    const first = this.roll(request, faces, device);
    return action.roll && action.damage
      ? this.roll(damageAfter(device.state, first, action, choices), faces, device)
      : first;
  }

  /** Gives Ann a skill, and returns its id. */
  teach(name, expression, details = {}, options = {}) {
    return this.ann.make(createSkill(this.idOf('Ann'), { ...skill(name, expression, options), ...details }));
  }

  /** Ann's roll of a skill, and its damage if it has any and `faces` has more. */
  strike(skillId, targets, faces, chips = {}) {
    const { state, actor } = this.ann;
    const rolled = state.get('skill', skillId);
    const definition = valueOf(readFormula(state.get('campaign', state.id), rolled.formula));
    const aiming = { targets: targets.map((each) => this.idOf(each)), chips };
    const request = {
      definition,
      skill: rolled,
      character: state.get('character', rolled.character),
      visibility: 'public',
      aiming,
    };
    const first = this.roll(request, faces, this.ann);
    return faces.length > 0
      ? this.roll(valueOf(damageRequest(this.ann.state, actor, first, [])), faces, this.ann)
      : first;
  }

  proposals(choices = {}, device = this.gm) {
    const rolls = device
      .foldable()
      .filter(({ entity }) => entity === ROLL_LOG)
      .map(loggedRollOf)
      .reverse();
    return proposalsIn(device.state, this.encounter(device), rolls, choices).filter(({ isOver }) => !isOver);
  }

  texts(choices = {}) {
    return this.proposals(choices).map(({ target, source, text }) => `${target.name}: ${source} ${text}`);
  }

  resist(proposal, faces) {
    return this.roll(valueOf(resistanceRequest(this.gm.state, this.encounter(), proposal)), faces);
  }

  applyAll(choices = {}, device = this.gm) {
    return device.run(applyProposals(this.id, this.proposals(choices, device)));
  }

  hitPoints(label, device = this.gm) {
    return hitPointsOf(this.place(label, device).vitals);
  }
}

export function action(name, fields) {
  return { section: 'action', name, text: '', ...fields };
}

export function dice(expression, type = '') {
  return { expression, type };
}

export const WYRM = {
  name: 'Wyrm',
  hitPoints: 120,
  defence: '18 (scales)',
  challenge: '10',
  abilities: { Strength: 22, Dexterity: 8, Constitution: 20 },
  saves: { Constitution: 9 },
  legendaryActions: 3,
  resistances: [
    { type: 'fire', effect: 'immune' },
    { type: 'slashing', effect: 'resistant', when: 'from nonmagical attacks' },
    { type: 'cold', effect: 'vulnerable' },
  ],
  actions: [
    action('Bite', {
      roll: '+9',
      damage: [dice('2d10+6', 'piercing'), dice('1d6', 'fire')],
      extras: [{ name: 'Enraged', ...dice('3d10+6', 'piercing'), replaces: true }],
    }),
    action('Breath', {
      damage: [dice('6d6', 'fire')],
      save: { ability: 'Dexterity', difficulty: 15, onSuccess: 'half' },
      uses: { count: 1, per: 'recharge', from: 5 },
    }),
    action('Wings', {
      section: 'legendary',
      cost: 2,
      damage: [dice('1d6')],
      save: { ability: 'Strength', difficulty: 15, onSuccess: 'none' },
    }),
    action('Legendary Resistance', { section: 'trait', uses: { count: 1, per: 'day' } }),
    action('Magic Resistance', { section: 'trait' }),
  ],
};
