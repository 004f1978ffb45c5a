import type * as z from 'zod';
import * as play from './shapes/play.js';
import * as shapes from './shapes/sheets.js';
import { readDetails } from './shapes/skill-details.js';
import { createModifier, editModifier } from '../../src/domain/campaign/modifiers/modifier-commands.js';
import { createResource, editResource } from '../../src/domain/campaign/resources/resource-commands.js';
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
  type SheetPartKind,
} from '../../src/domain/campaign/sheet/sheet-commands.js';
import type { CampaignState } from '../../src/domain/changes/campaign-state.js';
import type { Command } from '../../src/domain/changes/command.js';
import type { Entities } from '../../src/domain/changes/entity.js';

/** Describes one part of a sheet as a REST resource: its schemas, and the commands for its requests. */
export interface SheetResource<Kind extends SheetPartKind, New, Edits> {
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

function resource<Kind extends SheetPartKind, New, Edits>(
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
    ({ characterId, groupId: group = null, name, kind, cost, damage, extras, save, ...fields }) =>
    (context) =>
      createSkill(characterId, {
        ...readDetails({ kind, cost, damage, extras, save }),
        name,
        group,
        formula: skillFormula(context.state, group, fields),
      })(context),
  edit:
    ({ id, formula }, { name, groupId: group, kind, cost, damage, extras, save, ...fields }) =>
    (context) =>
      editSkill(id, {
        ...readDetails({ kind, cost, damage, extras, save }),
        name,
        group,
        formula: editedFormula(context.state, formula, fields),
      })(context),
});

export const modifiers = resource({
  kind: 'modifier',
  path: 'modifiers',
  noun: 'modifier',
  shape: play.modifier,
  creation: play.newModifier,
  edits: play.modifierEdits,
  show: play.modifierOf,
  create: ({
    characterId,
    name,
    value,
    kinds = [],
    onlyId: only = null,
    lifetime = 'until-off',
    on = true,
  }) => createModifier(characterId, { name, value, scope: { kinds, only }, lifetime, on }),
  edit: ({ id, scope }, { kinds, onlyId, ...fields }) =>
    editModifier(id, {
      ...fields,
      scope:
        kinds || onlyId !== undefined
          ? { kinds: kinds ?? scope.kinds, only: onlyId === undefined ? scope.only : onlyId }
          : undefined,
    }),
});

export const resources = resource({
  kind: 'resource',
  path: 'resources',
  noun: 'resource',
  shape: play.resource,
  creation: play.newResource,
  edits: play.resourceEdits,
  show: play.resourceOf,
  create: ({ characterId, maximum = null, refills = [], ...fields }) =>
    createResource(characterId, { ...fields, maximum, refills }),
  edit: ({ id }, edits) => editResource(id, edits),
});
