import type * as z from 'zod';
import * as shapes from './shapes/sheets.js';
import { createCharacter } from '../../src/domain/campaign/sheet/character-commands.js';
import {
  createGroup,
  createSkill,
  editedFormula,
  editGroup,
  editSkill,
  groupFormula,
  renameCharacter,
  skillFormula,
  type SheetKind,
} from '../../src/domain/campaign/sheet/sheet-commands.js';
import type { CampaignState } from '../../src/domain/changes/campaign-state.js';
import type { Command } from '../../src/domain/changes/command.js';
import type { Entities } from '../../src/domain/changes/entity.js';

/** Describes one part of a sheet as a REST resource: its schemas, and the commands for its requests. */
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
    (context) =>
      createGroup(characterId, { name, formula: groupFormula(context.state, fields) })(context),
  edit:
    ({ id, formula }, { name, ...fields }) =>
    (context) =>
      editGroup(id, { name, formula: editedFormula(context.state, formula, fields) })(context),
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
    (context) =>
      createSkill(characterId, { name, group, formula: skillFormula(context.state, group, fields) })(context),
  edit:
    ({ id, formula }, { name, groupId: group, ...fields }) =>
    (context) =>
      editSkill(id, { name, group, formula: editedFormula(context.state, formula, fields) })(context),
});
