import * as z from 'zod/mini';
import { dieSchema } from '../dice/die-schema.js';
import { idSchema } from './change.js';
import { flag, formula, name, retraction, settings, text } from './fields.js';
import { fightPayloads } from './fight/payloads.js';

const role = z.enum(['gm', 'player']);
const address = text(500).check(z.regex(/^https?:\/\/\S+\/$/));
const position = z.number();
const source = text(20);
const marks = z.array(text(40)).check(z.maxLength(20));
const named = z.strictObject({ id: idSchema, name });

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
  'campaign.edited': z.strictObject({
    name: z.optional(name),
    allowNegativeModifiers: flag,
    /** Devices that sync with the one server follow to the other. */
    moved: z.optional(z.strictObject({ from: address, to: address })),
  }),
  'member.created': z.strictObject({ name, role }),
  // Nobody goes back to being a player, since what a GM was sent cannot be recalled.
  'member.edited': z.strictObject({
    name: z.optional(name),
    role: z.optional(z.literal('gm')),
    removed: flag,
  }),
  'device.created': z.strictObject({ member: idSchema, label: z.optional(name) }),
  'device.edited': z.strictObject({ removed: z.literal(true) }),
  'invite.created': z.strictObject({
    role,
    expiresAt: z.int(),
    /** The seat that it gives to one more device. Without one it makes a new member each time. */
    member: z.optional(idSchema),
    recovery: flag,
    /** The device that made it. Whoever found that device may know it, so it ends with the device. */
    via: z.optional(idSchema),
  }),
  'invite.edited': z.strictObject({ closed: z.literal(true) }),
  /** For a program on the HTTP API. An onlooker reads only what is public, and writes nothing. */
  'token.created': z.strictObject({
    member: idSchema,
    label: name,
    onlooker: z.boolean(),
    /** The device that made it. As with an invite, it ends with that device. */
    via: z.optional(idSchema),
  }),
  'token.edited': z.strictObject({ deleted: z.literal(true) }),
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
  ...fightPayloads,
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

export function isRetraction(
  statement: Statement,
): statement is Extract<Statement, { type: `${string}.retracted` }> {
  return statement.type.endsWith('.retracted');
}
