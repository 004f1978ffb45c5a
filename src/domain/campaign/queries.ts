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

/** A name without its case and accents, for matching what people type. */
export function looseName(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
    .trim();
}

/** The skills whose own or whose group's name has every word of the search. */
export function searchSheet(sections: readonly SheetSection[], search: string): Skill[] {
  const words = looseName(search).split(/\s+/);
  return sections.flatMap(({ group, skills }) =>
    skills.filter(({ name }) =>
      words.every((word) => looseName(`${name} ${group?.name ?? ''}`).includes(word)),
    ),
  );
}

export function currentEncounter(state: CampaignState): CampaignEncounter | undefined {
  return state.list('encounter').findLast(({ ended }) => !ended);
}

/** The characters that everyone knows of. Anything public must draw on these alone. */
export function publicCharacters(state: CampaignState): Character[] {
  return state.list('character').filter(({ audience }) => audience === 'all');
}

export function charactersOutside(state: CampaignState, { order }: CampaignEncounter): Character[] {
  return publicCharacters(state).filter(
    ({ id }) => !order.combatants.some(({ characterId }) => characterId === id),
  );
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
