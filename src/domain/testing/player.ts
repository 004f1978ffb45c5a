import { situationOf } from '../campaign/encounter/queries/situation.js';
import { characterStatusOf } from '../campaign/encounter/queries/status.js';
import { switchChip } from '../campaign/modifiers/chip-commands.js';
import { chipsOf } from '../campaign/modifiers/chips.js';
import { createModifier } from '../campaign/modifiers/modifier-commands.js';
import { createResource } from '../campaign/resources/resource-commands.js';
import { leftOf } from '../campaign/resources/resource-kind.js';
import { loggedRollOf } from '../campaign/rolls/logged-roll.js';
import { setRules } from '../campaign/roster/campaign-commands.js';
import { createSkill } from '../campaign/sheet/sheet-commands.js';
import { rollOnServer } from '../campaign/workflows/roll-on-server.js';
import { TestFight } from './fight.js';
import { skill } from './replica.js';

/** Ann's character in a fight in which conditions change rolls. Each method acts on her phone. */
export class TestPlayer {
  fight;
  phone;
  id;

  constructor(ruleset = 'dnd5e', rules = {}) {
    this.fight = new TestFight('>Ann20 Orc10', ruleset);
    this.fight.gm.run(setRules({ conditionsChangeRolls: true, ...rules }));
    this.fight.sync();
    this.phone = this.fight.ann;
    this.id = this.fight.idOf('Ann');
  }

  addSkill(name, expression, details = {}, options = {}) {
    return this.phone.make(createSkill(this.id, { ...skill(name, expression, options), ...details }));
  }

  addModifier(name, value, { kinds = [], only = null, lifetime = 'until-off' } = {}) {
    return this.phone.make(
      createModifier(this.id, { name, value, scope: { kinds, only }, lifetime, on: true }),
    );
  }

  addResource(name, maximum, refills = [], left = undefined) {
    return this.phone.make(createResource(this.id, { name, maximum, refills, left }));
  }

  /** Takes a skill's id, or all that `rollOnServer` takes. */
  roll(input, faces = [], device = this.phone) {
    device.faces = [...faces];
    return loggedRollOf(device.run(rollOnServer(typeof input === 'string' ? { skillId: input } : input))[0]);
  }

  /** The modifiers that a roll of the skill gets, such as `Bless +1d4, Poisoned dis`. */
  modifiersOn(skillId) {
    const { modifiers = [] } = this.roll(skillId).record.definition;
    return modifiers.map(({ name, value }) => `${name} ${value}`).join(', ');
  }

  switch(name, on) {
    const { state } = this.phone;
    this.phone.run(
      switchChip(
        this.id,
        chipsOf(state, situationOf(state, this.id)).find((chip) => chip.name === name),
        on,
      ),
    );
  }

  left(resource, device = this.phone) {
    return leftOf(device.state.get('resource', resource));
  }

  status(device = this.phone) {
    return characterStatusOf(device.state, this.id);
  }
}
