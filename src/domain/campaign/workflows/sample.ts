import type { CampaignState } from '../../changes/campaign-state.js';
import type { Command } from '../../changes/command.js';
import { completeExpression, optionsFor } from '../../rulesets/form.js';
import type {
  Sample,
  SampleCharacter,
  SampleCreature,
  SampleFight,
  SampleFoes,
  SampleHarm,
} from '../../rulesets/sample.js';
import type { VitalsChange } from '../../vitals.js';
import { createCreature } from '../bestiary/creature-commands.js';
import { CommandBatch } from '../command-batch.js';
import { addMonsters, addParty } from '../encounter/commands/combatants.js';
import { giveEffect } from '../encounter/commands/effects.js';
import { createEncounter, prepareEncounter, startFight } from '../encounter/commands/encounter.js';
import { enterInitiative } from '../encounter/commands/initiative.js';
import { affect } from '../encounter/commands/vitals.js';
import { fullTurnOrder } from '../encounter/model/full-turn-order.js';
import type { CampaignEncounter } from '../encounter/model/layers.js';
import { currentEncounter } from '../encounter/queries/current-encounter.js';
import { rulesetOf } from '../roster/campaign-queries.js';
import { setFavourite } from '../sheet/arrange-commands.js';
import { createCharacter } from '../sheet/character-commands.js';
import type { Formula } from '../sheet/formula.js';
import { createGroup, createSkill } from '../sheet/sheet-commands.js';
import { affectCharacters } from '../sheet/vitals-commands.js';

/** The commands that fill a sample campaign. The fight takes several, so that its history is realistic. */
export function sampleActions({ characters, bestiary, prepared, running }: Sample): Command[] {
  return [
    batched((batch) => {
      for (const character of characters) makeCharacter(batch, character);
      for (const creature of bestiary) makeCreature(batch, creature);
      addCombatants(batch, batch.make(prepareEncounter(prepared.title)), prepared.foes);
    }),
    batched((batch) => setUp(batch, running)),
    (context) => startFight(fightIn(context.state).id)(context),
    ...running.harm.map((harm) => batched((batch) => applyHarm(batch, harm))),
  ];
}

function batched(work: (batch: CommandBatch) => void): Command {
  return (context) => {
    const batch = new CommandBatch(context);
    work(batch);
    return batch.drafts;
  };
}

function makeCharacter(
  batch: CommandBatch,
  { name, npc, hitPoints, defence, groups, favourites }: SampleCharacter,
): void {
  const ruleset = rulesetOf(batch.state);
  const formulaOf = (text: string): Formula => {
    const expression = completeExpression(ruleset, text);
    return { expression, options: optionsFor(ruleset, expression, {}) };
  };
  const id = batch.make(createCharacter(name, { npc }));
  for (const [heading, rolls] of Object.entries(groups)) {
    const group = batch.make(createGroup(id, { name: heading, formula: formulaOf(ruleset.plainRoll) }));
    for (const [name, text] of Object.entries(rolls)) {
      const skill = batch.make(createSkill(id, { name, group, formula: formulaOf(text) }));
      if (favourites.includes(name)) batch.run(setFavourite(skill, true));
    }
  }
  batch.run(affectCharacters(new Map([[id, { op: 'describe', defence }]])));
  if (hitPoints) batch.run(affectCharacters(new Map([[id, { op: 'maximum', amount: hitPoints }]])));
}

function makeCreature(batch: CommandBatch, creature: SampleCreature): void {
  const skills = Object.entries(creature.skills).map(([name, expression]) => ({
    name,
    formula: { expression },
  }));
  batch.run(createCreature({ ...creature, skills }));
}

function addCombatants(batch: CommandBatch, encounter: string, foes: readonly SampleFoes[]): void {
  batch.run(addParty(encounter));
  for (const each of foes) {
    const creature = idOf(batch.state.list('creature'), each.name);
    batch.run(addMonsters(encounter, { ...each, creature, sharedInitiative: true }));
  }
}

function setUp(batch: CommandBatch, { title, foes, initiatives }: SampleFight): void {
  const id = batch.make(createEncounter(title));
  addCombatants(batch, id, foes);
  for (const [name, value] of Object.entries(initiatives))
    batch.run(enterInitiative(id, combatantNamed(batch.state, name), value));
}

function applyHarm(batch: CommandBatch, { name, damage, counters = {}, effect }: SampleHarm): void {
  const [{ id }, target] = [fightIn(batch.state), combatantNamed(batch.state, name)];
  const change = (what: VitalsChange): unknown => batch.run(affect(id, new Map([[target, what]])));
  if (damage) change({ op: 'damage', amount: damage });
  for (const [counter, amount] of Object.entries(counters)) change({ op: 'count', counter, amount });
  if (effect) batch.run(giveEffect(id, [target], effect));
}

function fightIn(state: CampaignState): CampaignEncounter {
  return currentEncounter(state) as CampaignEncounter;
}

function combatantNamed(state: CampaignState, name: string): string {
  return idOf(fullTurnOrder(fightIn(state)).combatants, name);
}

function idOf(all: readonly { id: string; name: string }[], name: string): string {
  const found = all.find((each) => each.name === name);
  if (!found) throw new Error(`The sample has no “${name}”.`);
  return found.id;
}
