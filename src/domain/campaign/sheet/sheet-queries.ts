import { canRead, type Actor } from '../../changes/audience.js';
import type { CampaignState } from '../../changes/campaign-state.js';
import { hasWords } from '../../changes/names.js';
import { controlsCharacter, type Character } from './character-kind.js';
import type { SkillGroup } from './skill-group-kind.js';
import type { Skill } from './skill-kind.js';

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

/** The skills whose own or whose group's name has every word of the search. */
export function searchSheet(sections: readonly SheetSection[], search: string): Skill[] {
  return sections.flatMap(({ group, skills }) =>
    skills.filter(({ name }) => hasWords(`${name} ${group?.name ?? ''}`, search)),
  );
}

/** The characters that all members can see. Public output must use only these. */
export function publicCharacters(state: CampaignState): Character[] {
  return state.list('character').filter(({ audience }) => audience === 'all');
}

export function playableCharacters(state: CampaignState, actor: Actor): Character[] {
  return state
    .list('character')
    .filter((character) => controlsCharacter(actor, character) && canRead(actor, character.audience));
}
