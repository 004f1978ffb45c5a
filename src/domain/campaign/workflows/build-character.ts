import type { CampaignState } from '../../changes/campaign-state.js';
import { editOf, existing, type Command } from '../../changes/command.js';
import { looseName } from '../../changes/names.js';
import { andThen, fail, ok, unwrap, type Result } from '../../result.js';
import { skillsFromScores, type DerivedSkill } from '../../rulesets/dnd5e/character-build.js';
import { batched } from '../command-batch.js';
import { editionOf, rulesetOf } from '../roster/campaign-queries.js';
import type { Build } from '../sheet/character-kind.js';
import { defineFormula } from '../sheet/formula.js';
import { createSkill, deriveSkill, editSkill } from '../sheet/sheet-commands.js';
import type { Skill } from '../sheet/skill-kind.js';
import { groupNamed } from './skill-rows.js';

export interface PlannedSkill extends DerivedSkill {
  readonly skill?: Skill;
  /** `kept` is a roll that was set by hand. `refused` needs the house rule on negative modifiers. */
  readonly outcome: 'new' | 'changed' | 'same' | 'kept' | 'refused';
}

/** What saving these scores would do to each skill. `overwritten` names the hand-set rolls to replace after all. */
export function planBuild(
  state: CampaignState,
  character: string,
  build: Build,
  overwritten: ReadonlySet<string> = new Set(),
): Result<PlannedSkill[]> {
  const campaign = existing(state, 'campaign', state.id);
  const { plainRoll, play, name: ruleset } = rulesetOf(state);
  if (play.sheetBasis !== 'scores') return fail('invalid-request', `${ruleset} has no ability scores.`);
  const all = state
    .listWithDeleted('skill')
    .filter((skill) => skill.character === character && !skill.undone);
  const present = all.filter(({ deleted }) => !deleted);
  const plan = (derived: DerivedSkill): PlannedSkill[] => {
    const { name, expression } = derived;
    const named = present.filter((each) => looseName(each.name) === looseName(name));
    const marked = (each: Skill): boolean => each.derived?.name === name;
    const skill = named.find(marked) ?? present.find(marked) ?? named[0];
    // A skill that was worked out before and then deleted was not wanted.
    if (!skill && all.some(marked)) return [];
    const now = skill?.formula.expression;
    if (now === expression) return [{ ...derived, skill, outcome: 'same' }];
    if (skill && now !== (skill.derived?.expression ?? plainRoll) && !overwritten.has(name))
      return [{ ...derived, skill, outcome: 'kept' }];
    const isAllowed = defineFormula(campaign, { expression, options: {} }).ok;
    return [{ ...derived, skill, outcome: isAllowed ? (skill ? 'changed' : 'new') : 'refused' }];
  };
  return andThen(skillsFromScores(build, editionOf(state)), (skills) => ok(skills.flatMap(plan)));
}

/** Saves the scores, and every skill of `planBuild` that is not kept or refused. */
export function buildCharacter(character: string, build: Build, overwritten?: ReadonlySet<string>): Command {
  return batched((batch) => {
    const plan = unwrap(planBuild(batch.state, character, build, overwritten));
    batch.run(({ state }) => editOf(state, 'character', character, { build }, 'character.built'));
    for (const { group, name, expression, skill, outcome } of plan) {
      const [formula, derived] = [
        { expression, options: {} },
        { name, expression },
      ];
      if (outcome === 'new')
        batch.run(
          createSkill(character, { name, group: groupNamed(batch, character, group), formula, derived }),
        );
      else if (
        skill &&
        (outcome === 'changed' || (outcome === 'same' && skill.derived?.expression !== expression))
      )
        batch.run(outcome === 'same' ? editSkill(skill.id, { derived }) : deriveSkill(skill, name, formula));
    }
  });
}
