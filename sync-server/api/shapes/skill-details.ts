import * as z from 'zod';
import {
  MAX_DAMAGE_PARTS,
  MAX_EXTRAS,
  setDetailsOf,
  type Cost,
  type SkillDetails,
} from '../../../src/domain/campaign/sheet/skill-details.js';
import { ROLL_KINDS } from '../../../src/domain/rulesets/play-rules.js';
import { id, name } from './common.js';

export const rollKind = z.enum(ROLL_KINDS);

const cost = z.strictObject({ resourceId: id, amount: z.number() });
const part = {
  expression: z.string().max(1000),
  type: z
    .string()
    .max(1000)
    .optional()
    .meta({ examples: ['slashing'] }),
};

export const forcedSave = z.strictObject({
  ability: name,
  difficulty: z.number(),
  onSuccess: z.enum(['half', 'none']),
});

/** In a request, `null` removes a field. An answer has only the fields that are set. */
export const details = z
  .strictObject({
    kind: rollKind.nullable().meta({ description: 'Corrects the kind that is inferred for modifiers' }),
    cost: cost.nullable(),
    damage: z.array(z.strictObject(part)).max(MAX_DAMAGE_PARTS).nullable(),
    extras: z
      .array(z.strictObject({ name, ...part, cost: cost.optional() }))
      .max(MAX_EXTRAS)
      .nullable(),
    save: forcedSave.nullable(),
  })
  .partial();

type Details = z.infer<typeof details>;

export function detailsOf(skill: SkillDetails): Details {
  const { kind, cost, damage, extras, save } = setDetailsOf(skill);
  const shown = (each: Cost | null | undefined): NonNullable<Details['cost']> | undefined =>
    each ? { resourceId: each.resource, amount: each.amount } : undefined;
  return {
    kind,
    damage,
    save,
    cost: shown(cost),
    extras: extras?.map((extra) => ({ ...extra, cost: shown(extra.cost) })),
  };
}

export function readDetails({ kind, cost, damage, extras, save }: Details): SkillDetails {
  const read = ({ resourceId: resource, amount }: NonNullable<Details['cost']>): Cost => ({
    resource,
    amount,
  });
  return {
    kind,
    save,
    cost: cost && read(cost),
    damage: damage && damage.map(({ expression, type = '' }) => ({ expression, type })),
    extras:
      extras &&
      extras.map(({ type = '', ...extra }) => ({ ...extra, type, cost: extra.cost && read(extra.cost) })),
  };
}
