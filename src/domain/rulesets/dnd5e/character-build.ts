import { signed } from '../../dice/outcome.js';
import { fail, ok, type Result } from '../../result.js';
import { isIntegerBetween } from '../ruleset.js';
import { ABILITIES } from './starter-sheet.js';

export interface Scores {
  readonly level: number;
  readonly scores: Readonly<Record<string, number>>;
  /** By the name of a skill or save: 1 for proficiency, and 2 for expertise. */
  readonly proficiencies: Readonly<Record<string, number>>;
  readonly jackOfAllTrades: boolean;
}

export interface DerivedSkill {
  readonly group: string;
  readonly name: string;
  readonly expression: string;
}

const SKILLS_BY_ABILITY = {
  Strength: ['Athletics'],
  Dexterity: ['Acrobatics', 'Sleight of Hand', 'Stealth'],
  Intelligence: ['Arcana', 'History', 'Investigation', 'Nature', 'Religion'],
  Wisdom: ['Animal Handling', 'Insight', 'Medicine', 'Perception', 'Survival'],
  Charisma: ['Deception', 'Intimidation', 'Performance', 'Persuasion'],
};

export const SKILLS = Object.entries(SKILLS_BY_ABILITY)
  .flatMap(([ability, names]) => names.map((name) => ({ name, ability })))
  .sort((a, b) => a.name.localeCompare(b.name));

export const SAVES = ABILITIES.map((ability) => ({ name: `${ability} save`, ability }));

export function abilityModifier(score: number): number {
  return Math.floor((score - 10) / 2);
}

export function proficiencyBonus(level: number): number {
  return 1 + Math.ceil(level / 4);
}

/** The initiative, skills, saves and ability checks that follow from a character's scores. */
export function skillsFromScores(build: Scores, edition: string): Result<DerivedSkill[]> {
  const { level, scores, proficiencies, jackOfAllTrades } = build;
  if (!isIntegerBetween(level, 1, 20))
    return fail('invalid-number', 'A level is from 1 to 20.', { field: 'level' });
  const wrong = ABILITIES.find((ability) => !isIntegerBetween(scores[ability], 1, 30));
  if (wrong) return fail('invalid-number', `${wrong} needs a score from 1 to 30.`, { field: wrong });
  const unknown = Object.keys(proficiencies).find(
    (name) => ![...SKILLS, ...SAVES].some((each) => each.name === name),
  );
  if (unknown) return fail('invalid-name', `There is no skill or save “${unknown}”.`);
  const bonus = proficiencyBonus(level);
  const onSkills = jackOfAllTrades ? Math.floor(bonus / 2) : 0;
  // In 2024 Jack of All Trades helps only the checks that use a skill.
  const onOtherChecks = edition === '2024' ? 0 : onSkills;
  const derived = (group: string, name: string, ability: string, untrained: number): DerivedSkill => ({
    group,
    name,
    expression: `1d20${signed(abilityModifier(scores[ability] as number) + ((proficiencies[name] ?? 0) * bonus || untrained))}`,
  });
  return ok([
    derived('Combat', 'Initiative', 'Dexterity', onOtherChecks),
    ...SKILLS.map(({ name, ability }) => derived('Skills', name, ability, onSkills)),
    ...SAVES.map(({ name, ability }) => derived('Saving throws', name, ability, 0)),
    ...ABILITIES.map((ability) => derived('Abilities', ability, ability, onOtherChecks)),
  ]);
}
