import { activeCombatant, type Combatant } from '../encounter/encounter.js';
import type { Actor } from './audience.js';
import type { CampaignState } from './campaign-state.js';
import type { CampaignEncounter, Character, Skill, SkillGroup } from './entities.js';
import { mayPlay } from './rights.js';

export interface SheetSection {
  /** Absent for the skills that are in no group. */
  readonly group?: SkillGroup;
  readonly skills: readonly Skill[];
}

/** A character's skills by group. Those of a deleted group count as ungrouped, and come first. */
export function sheetOf(state: CampaignState, characterId: string): SheetSection[] {
  const groups = state.list('skillGroup').filter(({ character }) => character === characterId);
  const skills = state.list('skill').filter(({ character }) => character === characterId);
  const ungrouped = skills.filter((skill) => !groups.some(({ id }) => id === skill.group));
  return [
    ...(ungrouped.length > 0 ? [{ skills: ungrouped }] : []),
    ...groups.map((group) => ({ group, skills: skills.filter((skill) => skill.group === group.id) })),
  ];
}

export function currentEncounter(state: CampaignState): CampaignEncounter | undefined {
  const newest = state.list('encounter').at(-1);
  return newest?.ended ? undefined : newest;
}

export function charactersOutside(state: CampaignState, { order }: CampaignEncounter): Character[] {
  return state
    .list('character')
    .filter(({ id }) => !order.combatants.some(({ characterId }) => characterId === id));
}

export function characterOf(state: CampaignState, combatant: Combatant | undefined): Character | undefined {
  return combatant?.characterId === undefined ? undefined : state.get('character', combatant.characterId);
}

/** Whether one of a member's own characters has the turn. */
export function isTurnOf(state: CampaignState, memberId: string): boolean {
  const encounter = currentEncounter(state);
  return characterOf(state, encounter && activeCombatant(encounter.order))?.owner === memberId;
}

export function playableCharacters(state: CampaignState, actor: Actor): Character[] {
  return state.list('character').filter((character) => mayPlay(actor, character));
}
