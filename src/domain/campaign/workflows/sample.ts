import type { VitalsChange } from '../../vitals.js';
import { completeExpression, optionsFor } from '../../rulesets/form.js';
import type {
  Sample,
  SampleCharacter,
  SampleCreature,
  SampleFight,
  SampleFoes,
  SampleHarm,
} from '../../rulesets/sample.js';
import type { CampaignState } from '../../changes/campaign-state.js';
import type { Command } from '../../changes/command.js';
import type { CampaignEncounter } from '../../changes/entity.js';
import { wholeOrder } from '../encounter/model/whole-order.js';
import type { Formula } from '../payloads.js';
import { currentEncounter, rulesetOf } from '../sheet/queries.js';
import { Stage } from '../command-batch.js';
import { setFavourite } from '../sheet/arrange-commands.js';
import { createCreature } from '../bestiary/creature-commands.js';
import { createCharacter } from '../sheet/character-commands.js';
import { addMonsters, addParty } from '../encounter/commands/combatants.js';
import { giveEffect } from '../encounter/commands/effects.js';
import { createEncounter, prepareEncounter, startFight } from '../encounter/commands/encounter.js';
import { enterInitiative } from '../encounter/commands/initiative.js';
import { createGroup, createSkill } from '../sheet/sheet-commands.js';
import { affect, affectCharacters } from '../encounter/commands/vitals.js';

/** The actions that fill a new campaign. The fight takes several, so that its history reads and undoes as a real one. */
export function sampleActions({ characters, bestiary, prepared, running }: Sample): Command[] {
  return [
    staged((stage) => {
      for (const character of characters) makeCharacter(stage, character);
      for (const creature of bestiary) makeCreature(stage, creature);
      gather(stage, stage.make(prepareEncounter(prepared.title)), prepared.foes);
    }),
    staged((stage) => setUp(stage, running)),
    (scene) => startFight(fightIn(scene.state).id)(scene),
    ...running.harm.map((harm) => staged((stage) => inflict(stage, harm))),
  ];
}

function staged(work: (stage: Stage) => void): Command {
  return (scene) => {
    const stage = new Stage(scene);
    work(stage);
    return stage.drafts;
  };
}

function makeCharacter(
  stage: Stage,
  { name, npc, hitPoints, defence, groups, favourites }: SampleCharacter,
): void {
  const ruleset = rulesetOf(stage.state);
  const formulaOf = (text: string): Formula => {
    const expression = completeExpression(ruleset, text);
    return { expression, options: optionsFor(ruleset, expression, {}) };
  };
  const id = stage.make(createCharacter(name, { npc }));
  for (const [heading, rolls] of Object.entries(groups)) {
    const group = stage.make(createGroup(id, { name: heading, formula: formulaOf(ruleset.plainRoll) }));
    for (const [name, text] of Object.entries(rolls)) {
      const skill = stage.make(createSkill(id, { name, group, formula: formulaOf(text) }));
      if (favourites.includes(name)) stage.run(setFavourite(skill, true));
    }
  }
  stage.run(affectCharacters(new Map([[id, { op: 'describe', defence }]])));
  if (hitPoints) stage.run(affectCharacters(new Map([[id, { op: 'maximum', amount: hitPoints }]])));
}

function makeCreature(stage: Stage, creature: SampleCreature): void {
  const skills = Object.entries(creature.skills).map(([name, expression]) => ({
    name,
    formula: { expression },
  }));
  stage.run(createCreature({ ...creature, skills }));
}

function gather(stage: Stage, encounter: string, foes: readonly SampleFoes[]): void {
  stage.run(addParty(encounter));
  for (const each of foes) {
    const creature = idOf(stage.state.list('creature'), each.name);
    stage.run(addMonsters(encounter, { ...each, creature, sharedInitiative: true }));
  }
}

function setUp(stage: Stage, { title, foes, initiatives }: SampleFight): void {
  const id = stage.make(createEncounter(title));
  gather(stage, id, foes);
  for (const [name, value] of Object.entries(initiatives))
    stage.run(enterInitiative(id, combatantNamed(stage.state, name), value));
}

function inflict(stage: Stage, { name, damage, counters = {}, effect }: SampleHarm): void {
  const [{ id }, target] = [fightIn(stage.state), combatantNamed(stage.state, name)];
  const change = (what: VitalsChange): unknown => stage.run(affect(id, new Map([[target, what]])));
  if (damage) change({ op: 'damage', amount: damage });
  for (const [counter, amount] of Object.entries(counters)) change({ op: 'count', counter, amount });
  if (effect) stage.run(giveEffect(id, [target], effect));
}

function fightIn(state: CampaignState): CampaignEncounter {
  return currentEncounter(state) as CampaignEncounter;
}

function combatantNamed(state: CampaignState, name: string): string {
  return idOf(wholeOrder(fightIn(state)).combatants, name);
}

function idOf(all: readonly { id: string; name: string }[], name: string): string {
  const found = all.find((each) => each.name === name);
  if (!found) throw new Error(`The sample has no “${name}”.`);
  return found.id;
}
