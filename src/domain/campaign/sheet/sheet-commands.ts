import type { CampaignState } from '../../changes/campaign-state.js';
import { editOf, entityId, existing, type Command } from '../../changes/command.js';
import { cleanName } from '../../changes/names.js';
import { fail, ResultError, unwrap } from '../../result.js';
import { initialOptions } from '../../rulesets/form.js';
import { rulesetOf } from '../roster/campaign-queries.js';
import { defineFormula, mergeFormula, type Formula, type FormulaInput } from './formula.js';

export interface GroupInput {
  readonly name: string;
  readonly formula: FormulaInput;
}

export interface SkillDetails extends GroupInput {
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

export function editGroup(id: string, input: Partial<GroupInput>): Command {
  return ({ state }) => editOf(state, 'skillGroup', id, checkedFields(state, input));
}

export function createSkill(character: string, input: SkillDetails): Command {
  return (context) => {
    const { state } = context;
    const { audience } = existing(state, 'character', character);
    const payload = {
      character,
      name: cleanName(input.name),
      group: checkedGroup(state, character, input.group),
      formula: checkedFormula(state, input.formula),
    };
    return [{ entity: entityId(context), audience, type: 'skill.created', payload }];
  };
}

/** Pass only the fields that the user changed, since the others may have been edited on another device. */
export function editSkill(id: string, input: Partial<SkillDetails>): Command {
  return ({ state }) => {
    const { character } = existing(state, 'skill', id);
    const group = input.group === undefined ? undefined : checkedGroup(state, character, input.group);
    return editOf(state, 'skill', id, { ...checkedFields(state, input), group });
  };
}

/** Sets the formulas of many skills as one action. */
export function editFormulas(formulas: ReadonlyMap<string, FormulaInput>): Command {
  return (context) => [...formulas].flatMap(([id, formula]) => editSkill(id, { formula })(context));
}

export type SheetKind = 'character' | 'skillGroup' | 'skill';

export function deleteFromSheet(kind: SheetKind, id: string): Command {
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
