import * as z from 'zod/mini';
import { dieSchema } from '../dice/die.js';
import { idSchema } from './change.js';

export const MAX_NAME_LENGTH = 80;

const name = z.string().check(
  z.maxLength(MAX_NAME_LENGTH),
  z.refine((text) => text !== '' && text === text.trim()),
);
const text = (length: number): z.ZodMiniString<string> => z.string().check(z.maxLength(length));
const flag = z.optional(z.boolean());
const role = z.enum(['gm', 'player']);
const settings = z.record(text(40), z.union([z.int(), z.boolean()]));

/** An expression and its options are valid only together, so they are edited as one value. */
const formula = z.strictObject({ expression: text(200), options: settings });

const position = z.number();
const source = text(20);
const marks = z.array(text(40)).check(z.maxLength(20));
const named = z.strictObject({ id: idSchema, name });
const retraction = z.strictObject({ action: idSchema, author: idSchema });

const roll = z.strictObject({
  /** The roller's wall time, for display only. */
  at: z.int(),
  character: z.optional(named),
  skill: z.optional(named),
  definition: z.strictObject({
    ruleset: z.optional(text(40)),
    expression: text(200),
    options: settings,
    adjustments: z.optional(settings),
    label: z.optional(text(200)),
  }),
  // Open sets of words, so that a roll from a later version still shows.
  source,
  marks,
  total: z.int(),
  breakdown: z.string(),
  dice: z.array(dieSchema),
});

/** The current payload of every type of change. Strict, so that no field gets past the rights check unseen. */
export const payloadSchemas = {
  'campaign.created': z.strictObject({ name, ruleset: text(40) }),
  'campaign.edited': z.strictObject({ name: z.optional(name), allowNegativeModifiers: flag }),
  'member.created': z.strictObject({ name, role }),
  'member.edited': z.strictObject({ name }),
  'device.created': z.strictObject({ member: idSchema }),
  'invite.created': z.strictObject({ role, expiresAt: z.int() }),
  'character.created': z.strictObject({ name, owner: idSchema }),
  'character.edited': z.strictObject({ name: z.optional(name), deleted: flag }),
  'character.arranged': z.strictObject({ position }),
  'character.handed-over': z.strictObject({ owner: idSchema }),
  'character.retracted': retraction,
  'skillGroup.created': z.strictObject({ character: idSchema, name, formula }),
  'skillGroup.edited': z.strictObject({
    name: z.optional(name),
    formula: z.optional(formula),
    deleted: flag,
  }),
  'skillGroup.arranged': z.strictObject({ position }),
  'skillGroup.retracted': retraction,
  'skill.created': z.strictObject({ character: idSchema, name, group: z.nullable(idSchema), formula }),
  'skill.edited': z.strictObject({
    name: z.optional(name),
    group: z.optional(z.nullable(idSchema)),
    formula: z.optional(formula),
    deleted: flag,
  }),
  'skill.arranged': z.strictObject({ position: z.optional(position), favourite: flag }),
  'skill.retracted': retraction,
  'encounter.created': z.strictObject({ name }),
  'encounter.edited': z.strictObject({ ended: z.boolean() }),
  'encounter.combatant-added': z.strictObject({ combatant: idSchema, name, character: z.optional(idSchema) }),
  'encounter.combatant-removed': z.strictObject({ combatant: idSchema }),
  'encounter.defeated-set': z.strictObject({ combatant: idSchema, defeated: z.boolean() }),
  'encounter.initiative-set': z.strictObject({ combatant: idSchema, value: z.nullable(z.int()) }),
  'encounter.turn-moved': z.strictObject({
    combatant: idSchema,
    round: z.int().check(z.positive()),
    /** Rises with every move, also backwards, so that a stale device cannot rewind a fight. */
    step: z.int().check(z.positive()),
  }),
  'encounter.retracted': retraction,
  'roll.made': roll,
  'strike.set': z.strictObject({ roll: idSchema, roller: idSchema, struck: z.boolean() }),
  'call.created': z.strictObject({
    name,
    characters: z.array(idSchema),
    visibility: z.enum(['public', 'private']),
  }),
  'call.edited': z.strictObject({ ended: z.boolean() }),
  'call.retracted': retraction,
  'call.answered': z.strictObject({ character: idSchema, total: z.int(), marks, source }),
};

export type ChangeType = keyof typeof payloadSchemas;
export type Payload<Type extends ChangeType> = z.infer<(typeof payloadSchemas)[Type]>;
export type Formula = z.infer<typeof formula>;

/** What a change says, once its type is known. */
export type Statement = {
  [Type in ChangeType]: { readonly type: Type; readonly payload: Payload<Type> };
}[ChangeType];
