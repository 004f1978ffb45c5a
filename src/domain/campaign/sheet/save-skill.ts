import type { CampaignState } from '../../changes/campaign-state.js';
import { looseName } from '../../changes/names.js';
import { rulesetOf } from '../roster/campaign-queries.js';
import type { SkillGroup } from './skill-group-kind.js';
import type { Skill } from './skill-kind.js';
import { rollKindOf } from './skill-roll-kind.js';

/**
 * What a character rolls to save with an ability, or without one to resist damage. The ability's plain check, or
 * the attribute that resists damage, stands in for a save that the sheet does not have.
 */
export function saveSkillOf(
  state: CampaignState,
  character: string,
  ability?: string,
): Skill | SkillGroup | undefined {
  const ruleset = rulesetOf(state);
  const skills = state.list('skill').filter((skill) => skill.character === character);
  const isSave = (skill: Skill): boolean =>
    rollKindOf(state, skill, { ...skill.formula, ruleset: ruleset.id }) === 'save';
  if (!ability) {
    const standIns = [
      ...state.list('skillGroup').filter((group) => group.character === character),
      ...skills,
    ];
    const attributes = ruleset.fight.attacks.soak?.attributes.map(looseName) ?? [];
    return skills.find(isSave) ?? standIns.find(({ name }) => attributes.includes(looseName(name)));
  }
  const spellings = [looseName(ability), looseName(ability).slice(0, 3)];
  const named = skills.filter(({ name }) =>
    looseName(name)
      .split(/\W+/)
      .some((word) => spellings.includes(word)),
  );
  return named.find(isSave) ?? named.find(({ name }) => spellings.includes(looseName(name)));
}
