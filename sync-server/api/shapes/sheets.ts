import * as z from 'zod';
import { rulesetOf } from '../../../src/domain/campaign/roster/campaign-queries.js';
import type { Character } from '../../../src/domain/campaign/sheet/character-kind.js';
import { readFormula } from '../../../src/domain/campaign/sheet/formula.js';
import type { SkillGroup } from '../../../src/domain/campaign/sheet/skill-group-kind.js';
import type { Skill } from '../../../src/domain/campaign/sheet/skill-kind.js';
import type { CampaignState } from '../../../src/domain/changes/campaign-state.js';
import { rulesets } from '../../../src/domain/rulesets/registry.js';
import type { Field, Ruleset } from '../../../src/domain/rulesets/ruleset.js';
import { id, name } from './common.js';
import { details, detailsOf } from './skill-details.js';

/** One optional property for each field that any ruleset describes. */
export function propertiesFor(
  fieldsOf: (ruleset: Ruleset) => readonly Field[],
  absence: 'optional' | 'nullish' = 'optional',
): object {
  const fields = rulesets.flatMap((ruleset) => fieldsOf(ruleset).map((field) => ({ ruleset, field })));
  return Object.fromEntries(
    fields.map(({ field }) => {
      const owners = fields.filter((each) => each.field.key === field.key).map(({ ruleset }) => ruleset.name);
      const range = field.kind === 'integer' ? `, a whole number from ${field.min} to ${field.max}` : '';
      const description = `${field.label} (${owners.join(', ')})${range}`;
      return [
        field.key,
        (field.kind === 'switch' ? z.boolean() : z.number())[absence]().meta({ description }),
      ];
    }),
  );
}

const options = propertiesFor((ruleset) => ruleset.options);
const givenOptions = propertiesFor((ruleset) => ruleset.options, 'nullish');
const expression = z.string().meta({ examples: rulesets.flatMap(({ examples }) => examples[0] ?? []) });

export const character = z
  .object({
    id: z.string(),
    name: z.string(),
    ownerId: z.string(),
    npc: z.boolean().meta({ description: 'Only GMs know of it' }),
  })
  .meta({ id: 'Character' });

export const newCharacter = z.strictObject({
  name,
  npc: z.boolean().optional(),
  starterSheet: z.boolean().optional().meta({ description: 'Start with the ruleset’s usual skill names' }),
});

export const characterEdits = z.strictObject({ name }).partial();

export function characterOf({ id, name, owner, audience }: Character): z.infer<typeof character> {
  return { id, name, ownerId: owner, npc: audience === 'gm' };
}

export const group = z
  .object({
    id: z.string(),
    characterId: z.string(),
    name: z.string(),
    expression,
    ...options,
    rollType: z.string(),
    summary: z.string(),
  })
  .meta({ id: 'SkillGroup' });

export const newGroup = z.strictObject({
  characterId: id,
  name,
  expression: expression.optional(),
  ...givenOptions,
});
export const groupEdits = newGroup.omit({ characterId: true }).partial();

export function groupOf(entity: SkillGroup, state: CampaignState): z.infer<typeof group> {
  const { id, character: characterId, name, formula } = entity;
  const read = readFormula({ ruleset: rulesetOf(state).id }, formula);
  // A formula from a later version must not fail the whole list.
  const { rollType, summary } = read.ok ? read.value : { rollType: 'unknown', summary: formula.expression };
  return { ...formula.options, id, characterId, name, expression: formula.expression, rollType, summary };
}

export const skill = group.extend({ groupId: z.string().nullable(), ...details.shape }).meta({ id: 'Skill' });
export const newSkill = newGroup.extend({ groupId: id.nullish(), ...details.shape });
export const skillEdits = newSkill.omit({ characterId: true }).partial();

export function skillOf(entity: Skill, state: CampaignState): z.infer<typeof skill> {
  return {
    ...groupOf(entity, state),
    ...detailsOf(entity),
    groupId: state.get('skillGroup', entity.group ?? '')?.id ?? null,
  };
}
