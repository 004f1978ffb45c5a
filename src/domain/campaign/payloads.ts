import * as z from 'zod/mini';
import { dieSchema } from '../dice/die-schema.js';
import { idSchema } from '../changes/change.js';
import { flag, formula, name, retraction, settings, text } from '../changes/fields.js';
import { fightPayloads } from './encounter/model/change-types.js';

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

/** The original's fields as they were when it was copied, or when a GM last dealt with its late edits. */
const copiedFields = z.strictObject({
  name,
  formula: z.optional(formula),
  group: z.optional(z.nullable(idSchema)),
  favourite: flag,
  deleted: flag,
  vitals: z.optional(
    z.strictObject({
      maximum: z.optional(z.int()),
      damage: z.int(),
      temporary: z.int(),
      defence: text(200),
      initiative: text(200),
      counters: z.record(text(40), z.int()),
      successes: z.int(),
      failures: z.int(),
    }),
  ),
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
  'device.created': z.strictObject({
    member: idSchema,
    label: z.optional(name),
    /** The device that gave it its seat. */
    via: z.optional(idSchema),
  }),
  'device.edited': z.strictObject({
    removed: z.literal(true),
    /** Of the devices that this one gave a seat, only these stay. */
    keeps: z.optional(z.array(idSchema)),
  }),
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
  /** A browser asks for a player's seat. A GM grants it by creating the device. */
  'seatRequest.created': z.strictObject({ member: idSchema, device: idSchema, label: z.optional(name) }),
  'seatRequest.edited': z.strictObject({ closed: z.literal(true) }),
  /** A removal that the server has encrypted, so that any member can give it back after a loss of data. */
  'access.encrypted': z.strictObject({ encrypted: z.string() }),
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
  /** A copy with another audience has taken its place, so it is deleted and cannot be restored. */
  'character.replaced': z.strictObject({}),
  'character.retracted': retraction,
  /** Ties one part of a replaced character to its copy, so that a GM can apply edits that arrive late. */
  'copy.created': z.strictObject({
    /** The character that the copy is, or belongs to. */
    character: idSchema,
    from: idSchema,
    /** It is null for a late addition that a GM has dismissed. */
    to: z.nullable(idSchema),
    seen: copiedFields,
  }),
  'copy.edited': z.strictObject({ to: z.nullable(idSchema), seen: copiedFields }),
  'copy.retracted': retraction,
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
export type ParsedChange = {
  [Type in ChangeType]: { readonly type: Type; readonly payload: Payload<Type> };
}[ChangeType];

export function isRetraction(
  parsed: ParsedChange,
): parsed is Extract<ParsedChange, { type: `${string}.retracted` }> {
  return parsed.type.endsWith('.retracted');
}
