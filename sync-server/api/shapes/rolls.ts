import * as z from 'zod';
import { isStruck, type LoggedRoll } from '../../../src/domain/campaign/rolls/logged-roll.js';
import type { CampaignState } from '../../../src/domain/changes/campaign-state.js';
import { adjustmentFields, succeeds } from '../../../src/domain/rulesets/adjust.js';
import type { Settings } from '../../../src/domain/rulesets/ruleset.js';
import { id } from './common.js';
import { propertiesFor } from './sheets.js';

const visibility = z.enum(['public', 'private']);
const adjustments = z.strictObject(propertiesFor(adjustmentFields) as z.ZodRawShape) as z.ZodType<Settings>;

export const rollBody = z
  .strictObject({
    skillId: id,
    expression: z.string().meta({ description: 'In place of `skillId`: whatever the tray takes' }),
    characterId: id.meta({ description: 'Whom an `expression` is rolled for' }),
    visibility: visibility.meta({ description: 'Left out, it is public, and private for a secret NPC' }),
    faces: z.array(z.number()).max(20_000).meta({ description: 'Real dice, in the order of rolling' }),
    adjustments,
  })
  .partial()
  .refine(
    ({ skillId, expression, characterId }) =>
      (skillId === undefined) !== (expression === undefined) && !(skillId && characterId),
    'Give either skillId, or expression and perhaps characterId.',
  );

export type RollBody = z.infer<typeof rollBody>;

export const rollRow = z.object({
  id: z.string(),
  at: z.number().meta({ description: 'The roller’s clock, in milliseconds since 1970' }),
  who: z.string().meta({ description: 'The character, or else the member' }),
  what: z.string().meta({ description: 'The skill, or else the label or the dice' }),
  total: z.number(),
  marks: z
    .array(z.string())
    .meta({ examples: [['crit'], ['fumble'], ['open-ended-high'], ['open-ended-low']] }),
  visibility,
  source: z.string().meta({ description: '`device`, `server`, or `entered` for real dice' }),
  success: z.boolean().optional().meta({ description: 'Only with a target number' }),
  struck: z.literal(true).optional(),
});

export const rollAnswer = rollRow.extend({ expression: z.string(), breakdown: z.string() });

const die = z.object({
  sides: z.union([z.number(), z.literal('F')]),
  face: z.number(),
  ...z
    .object({
      contribution: z.number().meta({ description: 'What it added, with its sign' }),
      sequence: z.number(),
      phase: z.string().meta({ examples: ['initial', 'open-ended-high', 'open-ended-low-subtract'] }),
      crit: z.boolean(),
      fumble: z.boolean(),
      wild: z.boolean(),
      added: z.boolean(),
      removed: z.boolean(),
    })
    .partial().shape,
});

const settings = z.record(z.string(), z.union([z.number(), z.boolean()]));

export const rollDetail = rollAnswer.extend({
  memberId: z.string(),
  characterId: z.string().nullable(),
  skillId: z.string().nullable(),
  options: settings,
  adjustments: settings,
  dice: z.array(die),
});

/** Every field of a roll. Each route's response schema strips the fields that it does not declare. */
export function detailOf(roll: LoggedRoll, state: CampaignState): z.infer<typeof rollDetail> {
  const { at, character, skill, definition, total, marks, source, breakdown, dice } = roll.record;
  const { expression, label, options, adjustments = {} } = definition;
  return {
    ...{ id: roll.id, at, total, marks, source, expression, breakdown, options, adjustments, dice },
    who: character?.name ?? state.get('member', roll.author)?.name ?? '',
    what: skill?.name ?? label ?? expression,
    visibility: roll.visibility,
    success: succeeds(definition, total),
    struck: isStruck(state, roll) || undefined,
    memberId: roll.author,
    characterId: character?.id ?? null,
    skillId: skill?.id ?? null,
  };
}
