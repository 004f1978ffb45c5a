import type { CampaignState } from '../../changes/campaign-state.js';
import type { Payload } from '../../changes/change-type.js';
import { editOf, entityId, existing, type Command } from '../../changes/command.js';
import { checkName, cleanName } from '../../changes/names.js';
import { fail, ResultError } from '../../result.js';
import { completeExpression, optionsFor } from '../../rulesets/form.js';
import { rulesetOf } from '../roster/campaign-queries.js';
import { defineFormula, type Formula } from '../sheet/formula.js';
import { checkedNotes, checkedStats, type StatsInput } from '../sheet/stats-input.js';
import { MAX_CREATURE_SKILLS } from './creature-kind.js';

interface SkillInput {
  readonly name: string;
  /** Omitted options take the ruleset's initial values. */
  readonly formula: Pick<Formula, 'expression'> & Partial<Formula>;
}

export interface CreatureInput extends StatsInput {
  readonly name: string;
  readonly notes?: string;
  readonly skills?: readonly SkillInput[];
}

type Fields = Payload<'creature.created'>;

export function createCreature(input: CreatureInput): Command {
  return (context) => [
    {
      entity: entityId(context),
      audience: 'gm',
      type: 'creature.created',
      payload: checked(context.state, input),
    },
  ];
}

/** Pass only the fields that the user changed, since the others may have been edited on another device. */
export function editCreature(id: string, input: Partial<CreatureInput>): Command {
  return ({ state }) => {
    const { name } = existing(state, 'creature', id);
    const fields = Object.entries(checked(state, { name, ...input })).filter(([key]) => key in input);
    return editOf(state, 'creature', id, Object.fromEntries(fields));
  };
}

export function deleteCreature(id: string): Command {
  return ({ state }) => editOf(state, 'creature', id, { deleted: true });
}

function checked(state: CampaignState, { name, notes = '', skills = [], ...stats }: CreatureInput): Fields {
  if (skills.length > MAX_CREATURE_SKILLS)
    throw new ResultError(fail('too-many-skills', `A creature has at most ${MAX_CREATURE_SKILLS} skills.`));
  return {
    name: cleanName(name),
    ...checkedStats(state, stats),
    notes: checkedNotes(notes),
    skills: skills.map((skill, index) => checkedSkill(state, skill, `skills.${index}`)),
  };
}

function checkedSkill(state: CampaignState, skill: SkillInput, field: string): Fields['skills'][number] {
  const ruleset = rulesetOf(state);
  const expression = completeExpression(ruleset, skill.formula.expression);
  const options = optionsFor(ruleset, expression, skill.formula.options ?? {});
  const name = checkName(skill.name);
  const read = defineFormula(existing(state, 'campaign', state.id), { expression, options });
  if (!name.ok) throw new ResultError({ ok: false, error: { ...name.error, field: `${field}.name` } });
  if (!read.ok) throw new ResultError({ ok: false, error: { ...read.error, field: `${field}.expression` } });
  return { name: name.value, formula: { expression: read.value.expression, options: read.value.options } };
}
