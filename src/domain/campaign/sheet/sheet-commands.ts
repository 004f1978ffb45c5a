import type { CampaignState } from '../../changes/campaign-state.js';
import { editOf, entityId, existing, type Command } from '../../changes/command.js';
import { cleanName } from '../../changes/names.js';
import { fail, ResultError, unwrap } from '../../result.js';
import { initialOptions } from '../../rulesets/form.js';
import { rulesetOf } from '../roster/campaign-queries.js';
import { checkedDetails } from './check-details.js';
import { defineFormula, mergeFormula, type Formula, type FormulaInput } from './formula.js';
import type { SkillDetails } from './skill-details.js';
import { isUntrained, rollsAttribute } from './sheet-queries.js';
import { skillDrafts, type Skill } from './skill-kind.js';

export interface GroupInput {
  readonly name: string;
  readonly formula: FormulaInput;
}

export interface SkillFields extends GroupInput, SkillDetails {
  readonly group: string | null;
}

export function renameCharacter(id: string, name: string): Command {
  return ({ state }) => editOf(state, 'character', id, { name: cleanName(name) });
}

export function createGroup(character: string, input: GroupInput): Command {
  return (context) => {
    const { audience } = existing(context.state, 'character', character);
    const payload = {
      character,
      name: cleanName(input.name),
      formula: checkedFormula(context.state, input.formula),
    };
    return [{ entity: entityId(context), audience, type: 'skillGroup.created', payload }];
  };
}

/** Where a group is an attribute, its untrained skills follow its roll. All other skills are left alone. */
export function editGroup(id: string, input: Partial<GroupInput>): Command {
  return (context) => {
    const { state } = context;
    const formula = input.formula && checkedFormula(state, input.formula);
    const following = formula
      ? state.list('skill').filter((skill) => skill.group === id && isUntrained(state, skill))
      : [];
    return [
      ...editOf(state, 'skillGroup', id, checkedFields(state, input)),
      ...following.flatMap((skill) => deriveSkill(skill, skill.name, formula as Formula)(context)),
    ];
  };
}

/** Sets a skill's roll from a score or attribute, under the name by which it is worked out. Its options stay if they fit. */
export function deriveSkill(
  { id: entity, audience, formula: before }: Skill,
  name: string,
  given: Formula,
): Command {
  return ({ state }) => {
    const kept = { expression: given.expression, options: before.options };
    const formula = checkedFormula(
      state,
      defineFormula(existing(state, 'campaign', state.id), kept).ok ? kept : given,
    );
    return [{ entity, audience, type: 'skill.derived', payload: { name, formula, from: before.expression } }];
  };
}

export function createSkill(character: string, input: SkillFields): Command {
  return (context) => {
    const { state } = context;
    const { audience } = existing(state, 'character', character);
    const payload = {
      character,
      name: cleanName(input.name),
      group: checkedGroup(state, character, input.group),
      formula: checkedFormula(state, input.formula),
    };
    return skillDrafts(entityId(context), audience, {
      ...payload,
      ...checkedDetails(state, character, input),
    });
  };
}

/** Pass only the fields that the user changed, since the others may have been edited on another device. */
export function editSkill(id: string, input: Partial<SkillFields>): Command {
  return ({ state }) => {
    const { character } = existing(state, 'skill', id);
    const group = input.group === undefined ? undefined : checkedGroup(state, character, input.group);
    return [
      ...editOf(state, 'skill', id, { ...checkedFields(state, input), group }),
      ...editOf(state, 'skill', id, checkedDetails(state, character, input), 'skill.described'),
    ];
  };
}

/** Sets the formulas of many groups and skills as one action. A skill's own formula wins over its attribute's. */
export function editFormulas(formulas: ReadonlyMap<string, FormulaInput>): Command {
  return (context) => {
    const { state } = context;
    const ofGroups = [...formulas].flatMap(([id, input]) => {
      const group = state.get('skillGroup', id);
      if (!group) return [];
      const formula = checkedFormula(state, input);
      const following = state
        .list('skill')
        .filter((skill) => rollsAttribute(skill, group) && !formulas.has(skill.id));
      return [
        ...editOf(state, 'skillGroup', id, { formula }),
        ...following.flatMap((skill) => deriveSkill(skill, skill.name, formula)(context)),
      ];
    });
    const ofSkills = [...formulas].flatMap(([id, formula]) =>
      state.get('skillGroup', id) ? [] : editSkill(id, { formula })(context),
    );
    return [...ofGroups, ...ofSkills];
  };
}

export type SheetKind = 'character' | 'skillGroup' | 'skill';

/** Everything on a character that is deleted with a flag, and so can be restored. */
export type SheetPartKind = SheetKind | 'modifier' | 'resource';

export function deleteFromSheet(kind: SheetPartKind, id: string): Command {
  return ({ state }) => editOf(state, kind, id, { deleted: true });
}

function checkedFields(state: CampaignState, { name, formula }: Partial<GroupInput>): object {
  return {
    name: name === undefined ? undefined : cleanName(name),
    formula: formula && checkedFormula(state, formula),
  };
}

function checkedFormula(state: CampaignState, input: FormulaInput): Formula {
  const { expression, options } = unwrap(defineFormula(existing(state, 'campaign', state.id), input));
  return { expression, options };
}

function checkedGroup(state: CampaignState, character: string, group: string | null): string | null {
  if (group === null || existing(state, 'skillGroup', group).character === character) return group;
  throw new ResultError(
    fail('invalid-group', 'That group belongs to another character.', { field: 'group' }),
  );
}

/** A partial formula: an optional expression, with any options as further keys. */
export interface FormulaFields {
  readonly expression?: string;
}

/** The formula of a new group. Without an expression it is the ruleset's plain roll. */
export function groupFormula(state: CampaignState, fields: FormulaFields): FormulaInput {
  const ruleset = rulesetOf(state);
  const plain = { expression: ruleset.plainRoll, options: initialOptions(ruleset) };
  return mergeFormula(ruleset, fields.expression === undefined ? plain : undefined, fields);
}

/** The formula of a new skill. Omitted fields are inherited from the skill's group. */
export function skillFormula(
  state: CampaignState,
  group: string | null,
  fields: FormulaFields,
): FormulaInput {
  const defaults = group === null ? undefined : existing(state, 'skillGroup', group).formula;
  return mergeFormula(rulesetOf(state), defaults, fields);
}

/** Returns `undefined` if no field is given, so that the edit cannot overwrite a concurrent one. */
export function editedFormula(
  state: CampaignState,
  formula: Formula,
  fields: FormulaFields,
): FormulaInput | undefined {
  return Object.keys(fields).length > 0 ? mergeFormula(rulesetOf(state), formula, fields) : undefined;
}
