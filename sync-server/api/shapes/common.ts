import * as z from 'zod';

/** Deliberately loose, so that a malformed id gets the same 404 as an unknown id. */
export const id = z.string().max(100);

/** Deliberately loose: the domain validates names, dice and numbers, and has better error messages. */
export const name = z.string().max(1000).meta({ description: '1 to 80 characters, once trimmed' });

export const role = z.enum(['gm', 'player']);

export const inCampaign = z.object({ campaign: id });
export const itemOfCampaign = inCampaign.extend({ id });

export const idempotencyHeaders = z.looseObject({
  'idempotency-key': z
    .string()
    .min(1)
    .max(255)
    .optional()
    .meta({ description: 'A retry with the same key changes nothing more' }),
});

/** Deliberately loose, so that a malformed cursor is treated like one that the server has lost. */
export const cursor = z.string().max(200);

export function listOf<Item extends z.ZodType>(item: Item): z.ZodObject<{ items: z.ZodArray<Item> }> {
  return z.object({ items: z.array(item) });
}

export const refusal = z
  .object({ error: z.object({ code: z.string(), message: z.string() }) })
  .meta({ id: 'Error' });
