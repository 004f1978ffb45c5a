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
  /** For an added die: how many places back the die that triggered it is. Defaults to 1, and 0 means none. */
  follows: z.optional(z.int()),
  /** The die's index in the order of rolling. */
  sequence: z.optional(z.int()),
  /** Why the die was rolled, in its ruleset's terms, such as `open-ended-high`. */
  phase: z.optional(z.string()),
  /** The signed amount that the die added to the total. */
  contribution: z.optional(z.int()),
});
