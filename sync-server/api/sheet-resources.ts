import type * as z from 'zod';
import type { CampaignState } from '../../src/domain/changes/campaign-state.js';
import { existing, type Command } from '../../src/domain/changes/command.js';
import { createCharacter } from '../../src/domain/campaign/sheet/character-commands.js';
import {
  createGroup,
  createSkill,
  editGroup,
  editSkill,
  renameCharacter,
  type SheetKind,
} from '../../src/domain/campaign/sheet/sheet-commands.js';
import type { Entities } from '../../src/domain/changes/entity.js';
import { formulaOver, type FormulaInput } from '../../src/domain/campaign/sheet/formula.js';
import type { Formula } from '../../src/domain/campaign/payloads.js';
import { rulesetOf } from '../../src/domain/campaign/sheet/queries.js';
import { initialOptions } from '../../src/domain/rulesets/form.js';
import * as shapes from './shapes/sheets.js';

/** How one part of a sheet looks over HTTP, and which commands its requests become. */
export interface SheetResource<Kind extends SheetKind, New, Edits> {
  readonly kind: Kind;
  readonly path: string;
  readonly noun: string;
  readonly shape: z.ZodType;
  readonly creation: z.ZodType<New>;
  readonly edits: z.ZodType<Edits>;
  show(entity: Entities[Kind], state: CampaignState): unknown;
  create(body: New): Command;
  edit(entity: Entities[Kind], body: Edits): Command;
}

function resource<Kind extends SheetKind, New, Edits>(
  description: SheetResource<Kind, New, Edits>,
): SheetResource<Kind, New, Edits> {
  return description;
}

/** A request that names no roll field leaves the formula alone, so it overrules nobody's edit. */
function edited(state: CampaignState, formula: Formula, fields: object): FormulaInput | undefined {
  return Object.keys(fields).length > 0 ? formulaOver(rulesetOf(state), formula, fields) : undefined;
}

export const characters = resource({
  kind: 'character',
  path: 'characters',
  noun: 'character',
  shape: shapes.character,
  creation: shapes.newCharacter,
  edits: shapes.characterEdits,
  show: shapes.characterOf,
  create: ({ name, ...choices }) => createCharacter(name, choices),
  edit: ({ id, name: present }, { name = present }) => renameCharacter(id, name),
});

export const groups = resource({
  kind: 'skillGroup',
  path: 'skill-groups',
  noun: 'skill group',
  shape: shapes.group,
  creation: shapes.newGroup,
  edits: shapes.groupEdits,
  show: shapes.groupOf,
  create:
    ({ characterId, name, ...fields }) =>
    (context) => {
      const ruleset = rulesetOf(context.state);
      const plain = { expression: ruleset.plainRoll, options: initialOptions(ruleset) };
      const formula = formulaOver(ruleset, fields.expression === undefined ? plain : undefined, fields);
      return createGroup(characterId, { name, formula })(context);
    },
  edit:
    ({ id, formula }, { name, ...fields }) =>
    (context) =>
      editGroup(id, { name, formula: edited(context.state, formula, fields) })(context),
});

export const skills = resource({
  kind: 'skill',
  path: 'skills',
  noun: 'skill',
  shape: shapes.skill,
  creation: shapes.newSkill,
  edits: shapes.skillEdits,
  show: shapes.skillOf,
  create:
    ({ characterId, groupId: group = null, name, ...fields }) =>
    (context) => {
      const defaults = group === null ? undefined : existing(context.state, 'skillGroup', group).formula;
      const formula = formulaOver(rulesetOf(context.state), defaults, fields);
      return createSkill(characterId, { name, group, formula })(context);
    },
  edit:
    ({ id, formula }, { name, groupId: group, ...fields }) =>
    (context) =>
      editSkill(id, { name, group, formula: edited(context.state, formula, fields) })(context),
});
