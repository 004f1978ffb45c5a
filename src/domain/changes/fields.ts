import * as z from 'zod/mini';

export const MAX_NAME_LENGTH = 80;
export const MAX_NOTES_LENGTH = 4000;

export const name = z.string().check(
  z.maxLength(MAX_NAME_LENGTH),
  z.refine((text) => text !== '' && text === text.trim()),
);
export const text = (length: number): z.ZodMiniString<string> => z.string().check(z.maxLength(length));
export const flag = z.optional(z.boolean());
