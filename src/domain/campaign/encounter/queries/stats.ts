import type { CampaignState } from '../../../changes/campaign-state.js';
import { looseName } from '../../../changes/names.js';
import type { Combatant } from '../../../turn-order/encounter.js';
import { NO_VITALS, type Vitals } from '../../../vitals.js';
import type { Creature } from '../../bestiary/creature-kind.js';
import { rulesetOf } from '../../roster/campaign-queries.js';
import type { Character } from '../../sheet/character-kind.js';
import { readFormula, type Formula } from '../../sheet/formula.js';
import type { Skill } from '../../sheet/skill-kind.js';
import { vitalsOf } from '../../sheet/vitals-kind.js';
import { detailsOf, type Layers } from '../model/layers.js';

export interface NamedRoll {
  readonly id: string;
  readonly name: string;
  readonly formula: Formula;
}

/** The character that a combatant represents. A GM-only character is found only on a GM's device. */
export function characterOf(
  state: CampaignState,
  fight: Layers,
  combatant: Combatant,
): Character | undefined {
  return state.get('character', combatant.characterId ?? detailsOf(fight, combatant.id).character ?? '');
}

export function vitalsIn(state: CampaignState, fight: Layers, combatant: Combatant): Vitals {
  const character = characterOf(state, fight, combatant);
  return character ? vitalsOf(state, character.id) : (detailsOf(fight, combatant.id).vitals ?? NO_VITALS);
}

/** A monster keeps its skills and notes when its creature is deleted from the bestiary in mid-fight. */
export function creatureOf(state: CampaignState, fight: Layers, { id }: Combatant): Creature | undefined {
  return state.view('creature', detailsOf(fight, id).creature ?? '')?.value;
}

export function notesIn(state: CampaignState, fight: Layers, combatant: Combatant): string {
  return detailsOf(fight, combatant.id).notes ?? creatureOf(state, fight, combatant)?.notes ?? '';
}

export function skillsIn(state: CampaignState, fight: Layers, combatant: Combatant): NamedRoll[] {
  const character = characterOf(state, fight, combatant);
  if (character) return state.list('skill').filter((skill) => skill.character === character.id);
  return (
    creatureOf(state, fight, combatant)?.skills.map((skill, index) => ({ ...skill, id: `skill-${index}` })) ??
    []
  );
}

/** The skill named Initiative, or else the first skill with the ruleset's `initiativeRollType`. */
export function initiativeSkillOf(state: CampaignState, characterId: string): Skill | undefined {
  const skills = state.list('skill').filter(({ character }) => character === characterId);
  return skills.find(isNamedInitiative) ?? skills.find((skill) => hasInitiativeType(state, skill));
}

/** This runs for every roll of a skill, so it rules most skills out without reading the rest of their sheet. */
export function isInitiativeSkill(state: CampaignState, characterId: string, skillId: string): boolean {
  const skill = state.get('skill', skillId);
  if (!skill || !(isNamedInitiative(skill) || hasInitiativeType(state, skill))) return false;
  return initiativeSkillOf(state, characterId)?.id === skillId;
}

function isNamedInitiative({ name }: Skill): boolean {
  return looseName(name) === 'initiative';
}

function hasInitiativeType(state: CampaignState, { formula }: Skill): boolean {
  const { id: ruleset, fight } = rulesetOf(state);
  if (!fight.initiativeRollType) return false;
  const read = readFormula({ ruleset }, formula);
  return read.ok && read.value.rollType === fight.initiativeRollType;
}
