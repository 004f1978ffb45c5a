import * as z from 'zod';

/** Loose on purpose: an id that cannot exist is answered like one that does not. */
export const id = z.string().max(100);

/** The domain judges names, dice and numbers, so that its codes and messages come back. */
export const name = z.string().max(1000).meta({ description: '1 to 80 characters, once trimmed' });

export const role = z.enum(['gm', 'player']);

export const inCampaign = z.object({ campaign: id });
export const itemOfCampaign = inCampaign.extend({ id });

export function listOf<Item extends z.ZodType>(item: Item): z.ZodObject<{ items: z.ZodArray<Item> }> {
  return z.object({ items: z.array(item) });
}

export const refusal = z
  .object({ error: z.object({ code: z.string(), message: z.string() }) })
  .meta({ id: 'Error' });
