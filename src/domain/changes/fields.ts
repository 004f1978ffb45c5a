import * as z from 'zod/mini';
import { idSchema } from './change.js';

export const MAX_NAME_LENGTH = 80;
export const MAX_NOTES_LENGTH = 4000;

export const name = z.string().check(
  z.maxLength(MAX_NAME_LENGTH),
  z.refine((text) => text !== '' && text === text.trim()),
);
export const text = (length: number): z.ZodMiniString<string> => z.string().check(z.maxLength(length));
export const flag = z.optional(z.boolean());
export const settings = z.record(text(40), z.union([z.int(), z.boolean()]));

/** An expression and its options are valid only together, so they are edited as one value. */
export const formula = z.strictObject({ expression: text(200), options: settings });

export const retraction = z.strictObject({ action: idSchema, author: idSchema });
