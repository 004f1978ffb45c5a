import { activeCombatant } from '../../turn-order/encounter.js';
import { NO_VITALS, type Vitals } from '../../vitals.js';
import { unwrap } from '../../result.js';
import { findRuleset } from '../../rulesets/registry.js';
import type { Ruleset } from '../../rulesets/ruleset.js';
import { canRead, type Actor } from '../../changes/audience.js';
import type { CampaignState } from '../../changes/campaign-state.js';
import type { CampaignEncounter, Character, Creature, Skill, SkillGroup } from '../../changes/entity.js';
import { wholeOrder } from '../encounter/model/whole-order.js';
import { vitalsIdOf } from '../../changes/hash.js';
import { mayPlay } from '../rights.js';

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

function hasWords(text: string, search: string): boolean {
  const loose = looseName(text);
  return looseName(search)
    .split(/\s+/)
    .every((word) => loose.includes(word));
}

/** The skills whose own or whose group's name has every word of the search. */
export function searchSheet(sections: readonly SheetSection[], search: string): Skill[] {
  return sections.flatMap(({ group, skills }) =>
    skills.filter(({ name }) => hasWords(`${name} ${group?.name ?? ''}`, search)),
  );
}

export function withWords<T extends { readonly name: string }>(all: readonly T[], search: string): T[] {
  return all.filter(({ name }) => hasWords(name, search));
}

export function searchBestiary(state: CampaignState, search: string): Creature[] {
  return withWords(state.list('creature'), search).sort((a, b) => a.name.localeCompare(b.name));
}

export function currentEncounter(state: CampaignState): CampaignEncounter | undefined {
  return state.list('encounter').findLast(({ onTable, ended }) => onTable && !ended);
}

export function rulesetOf(state: CampaignState): Ruleset {
  return unwrap(findRuleset(state.get('campaign', state.id)?.ruleset ?? ''));
}

export function vitalsOf(state: CampaignState, characterId: string): Vitals {
  return state.get('vitals', vitalsIdOf(characterId))?.vitals ?? NO_VITALS;
}

/** The characters that everyone knows of. Anything public must draw on these alone. */
export function publicCharacters(state: CampaignState): Character[] {
  return state.list('character').filter(({ audience }) => audience === 'all');
}

/** Whether one of a member's own characters has the turn. */
export function isTurnOf(state: CampaignState, memberId: string): boolean {
  const encounter = currentEncounter(state);
  const characterId = encounter && activeCombatant(wholeOrder(encounter))?.characterId;
  return state.get('character', characterId ?? '')?.owner === memberId;
}

export function playableCharacters(state: CampaignState, actor: Actor): Character[] {
  return state
    .list('character')
    .filter((character) => mayPlay(actor, character) && canRead(actor, character.audience));
}
