import * as z from 'zod/mini';

const flag = z.optional(z.boolean());

export const dieSchema = z.object({
  sides: z.union([z.int(), z.literal('F')]),
  face: z.int(),
  crit: flag,
  fumble: flag,
  wild: flag,
  removed: flag,
  added: flag,
  /** For an added die: how many places back the die is that brought it, if not 1. It is 0 if none did. */
  follows: z.optional(z.int()),
  /** Its place in the order of rolling, from 0. */
  sequence: z.optional(z.int()),
  /** Why it was rolled, in its ruleset's terms, such as `open-ended-high`. */
  phase: z.optional(z.string()),
  /** What it added to the roll, with its sign. */
  contribution: z.optional(z.int()),
});
