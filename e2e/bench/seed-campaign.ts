import { nanoid } from 'nanoid';
import { createCreature } from '../../src/domain/campaign/bestiary/creature-commands.js';
import { addMonsters } from '../../src/domain/campaign/encounter/commands/combatants.js';
import {
  createEncounter,
  nextTurn,
  startFight,
} from '../../src/domain/campaign/encounter/commands/encounter.js';
import { rollForMissing } from '../../src/domain/campaign/encounter/commands/initiative.js';
import { publishDerived } from '../../src/domain/campaign/encounter/commands/publish-derived.js';
import { affect } from '../../src/domain/campaign/encounter/commands/vitals.js';
import { foldNext } from '../../src/domain/campaign/fold.js';
import { createModifier } from '../../src/domain/campaign/modifiers/modifier-commands.js';
import { createResource } from '../../src/domain/campaign/resources/resource-commands.js';
import { foundCampaign } from '../../src/domain/campaign/roster/campaign-commands.js';
import { campaignIdOf } from '../../src/domain/campaign/roster/ids.js';
import { runCommand } from '../../src/domain/campaign/run-command.js';
import { createCharacter } from '../../src/domain/campaign/sheet/character-commands.js';
import { readFormula } from '../../src/domain/campaign/sheet/formula.js';
import { createSkill, editSkill } from '../../src/domain/campaign/sheet/sheet-commands.js';
import { logRoll } from '../../src/domain/campaign/workflows/log-roll.js';
import { CampaignState, viewKey } from '../../src/domain/changes/campaign-state.js';
import { kindOf } from '../../src/domain/changes/change.js';
import { rollWith } from '../../src/domain/rulesets/roll.js';
import { valueOf } from '../../src/domain/testing/results.js';
import { secureRandom } from '../../src/secure-random.js';

const PAUSE = 10 * 60_000;

/** Generates a Rolemaster campaign by running the app's own commands as its GM. */
export class CampaignSeeder {
  readonly ownerKey = nanoid();
  readonly token = nanoid();
  readonly campaign = campaignIdOf(this.ownerKey);
  readonly actor = { id: nanoid(12), role: 'gm' };
  readonly changes = [];
  private readonly views = new Map();
  readonly state = new CampaignState(this.campaign, this.views);
  private now = Date.now() - 200_000 * PAUSE;

  constructor() {
    this.run(foundCampaign({ name: 'Campaign', ruleset: 'rolemaster', gmName: 'GM', token: this.token }));
  }

  run(command, actor = this.actor) {
    const context = {
      state: this.state,
      actor,
      now: (this.now += PAUSE),
      newId: nanoid,
      random: secureRandom,
    };
    const made = valueOf(runCommand(command, context));
    for (const change of made) {
      const [kind, id] = [kindOf(change), change.entity];
      const view = this.views.get(viewKey(kind, id)) ?? { kind, id, stamps: {} };
      this.views.set(viewKey(kind, id), foldNext(view, change));
    }
    this.changes.push(...made);
    return made;
  }

  addSheet(skills = 100) {
    const [{ entity }] = this.run(createCharacter(`Hero ${this.state.list('character').length + 1}`));
    for (let count = 0; count < skills; count++) {
      const formula = { expression: `d100!+${count}`, options: { fumbleRange: 5 } };
      this.run(createSkill(entity, { name: `Skill ${100 + count}`, group: null, formula }));
    }
    return this;
  }

  /** Gives the first sheet ten chips, of which half are on, and ten resources. */
  addChipsAndResources() {
    const [{ id }] = this.state.list('character');
    for (let count = 1; count <= 10; count++) {
      const scope = { kinds: [], only: null };
      this.run(
        createModifier(id, {
          name: `Chip ${count}`,
          value: `+${count}`,
          scope,
          lifetime: 'until-off',
          on: count % 2 === 0,
        }),
      );
      this.run(createResource(id, { name: `Resource ${count}`, maximum: count, refills: [] }));
    }
    return this;
  }

  addRolls(count) {
    const skills = this.state.list('skill').map((skill) => ({
      skill,
      character: this.state.get('character', skill.character),
      definition: valueOf(readFormula({ ruleset: 'rolemaster' }, skill.formula)),
    }));
    // Stub `list`: searching every entity for a fight on each of 100,000 rolls would take minutes.
    const list = this.state.list;
    this.state.list = () => [];
    for (let index = 0; index < count; index++) {
      const order = { ...skills[index % skills.length], visibility: index % 10 === 0 ? 'private' : 'public' };
      this.run(logRoll(order, rollWith(order.definition, secureRandom)));
    }
    this.state.list = list;
    return this;
  }

  /** Adds creatures of four attacks, four traits and four skills each, and returns their ids. */
  addCreatures(count) {
    return Array.from({ length: count }, (_, kind) => {
      const four = (make) => [1, 2, 3, 4].map((number) => make(`${kind}.${number}`));
      const actions = [
        ...four((each) => ({
          section: 'action',
          name: `Attack ${each}`,
          text: 'A medium bite.',
          roll: '+55',
        })),
        ...four((each) => ({
          section: 'trait',
          name: `Trait ${each}`,
          text: 'It does something of note. '.repeat(5),
        })),
      ];
      const skills = four((each) => ({ name: `Skill ${each}`, formula: { expression: '+30' } }));
      return this.run(createCreature({ name: `Orc ${kind}`, speed: '50', actions, skills }))[0].entity;
    });
  }

  /** Adds a running fight, and plays turns and damage until it has `changes` changes. */
  addFight(combatants, changes, creatures = [undefined]) {
    const goal = this.changes.length + changes;
    const [{ entity: id }] = this.run(createEncounter('Ambush'));
    const monsters = {
      name: 'Orc',
      count: combatants / creatures.length,
      hitPoints: Math.max(500, changes),
      initiative: '2d10+3',
    };
    for (const creature of creatures) this.run(addMonsters(id, { ...monsters, creature }));
    for (const command of [rollForMissing(id), startFight(id), publishDerived]) this.run(command);
    const all = this.state.get('encounter', id).order.combatants;
    while (this.changes.length < goal) {
      const target = all[secureRandom(all.length) - 1].id;
      for (const command of [affect(id, new Map([[target, { op: 'damage', amount: 3 }]])), nextTurn(id)])
        this.run(command);
      this.run(publishDerived);
    }
    return this;
  }

  /** Adds five sheets and a hundred fights, then edits skills until `changes` changes have been added. */
  addYears(changes) {
    const goal = this.changes.length + changes;
    for (let count = 0; count < 5; count++) this.addSheet();
    for (let count = 0; count < 100; count++) this.addFight(8, 75);
    const skills = this.state.list('skill');
    while (this.changes.length < goal) {
      const formula = { expression: `d100!+${secureRandom(150)}`, options: { fumbleRange: 5 } };
      this.run(editSkill(skills[secureRandom(skills.length) - 1].id, { formula }));
    }
    return this;
  }
}
