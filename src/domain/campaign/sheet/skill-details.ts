import * as z from 'zod/mini';
import type { Size } from '../../changes/change-type.js';
import { idSchema } from '../../changes/change.js';
import { name, text } from '../../changes/fields.js';
import { ROLL_KINDS } from '../../rulesets/play-rules.js';

export const MAX_AMOUNT = 999_999_999;
export const MAX_DAMAGE_PARTS = 6;
export const MAX_EXTRAS = 12;
export const MAX_TYPE_LENGTH = 30;

export const rollKind = z.enum(ROLL_KINDS);
export const damageType = text(MAX_TYPE_LENGTH);
export const forcedSave = z.strictObject({
  ability: name,
  difficulty: z.int(),
  onSuccess: z.enum(['half', 'none']),
});

const cost = z.strictObject({ resource: idSchema, amount: z.int().check(z.gte(1), z.lte(MAX_AMOUNT)) });
export const damagePart = z.strictObject({ expression: text(200), type: damageType });

/** What a skill can carry beside its roll. A `null` removes a field. */
export const detailFields = {
  /** Set only where the inferred kind was corrected. */
  kind: z.optional(z.nullable(rollKind)),
  cost: z.optional(z.nullable(cost)),
  /** What every hit deals. */
  damage: z.optional(z.nullable(z.array(damagePart))),
  /** Damage that the player may add to a hit. */
  extras: z.optional(
    z.nullable(z.array(z.strictObject({ name, ...damagePart.shape, cost: z.optional(cost) }))),
  ),
  save: z.optional(z.nullable(forcedSave)),
  /** The name and roll that the skill was last given from scores or an attribute. Another roll was set by hand. */
  derived: z.optional(z.nullable(z.strictObject({ name, expression: text(200) }))),
};

export const skillDetails = z.strictObject(detailFields);

export type SkillDetails = z.infer<typeof skillDetails>;
export type DamagePart = z.infer<typeof damagePart>;
export type Cost = z.infer<typeof cost>;
export type ForcedSave = z.infer<typeof forcedSave>;
export type Extra = NonNullable<SkillDetails['extras']>[number];

export function sizesOfDetails({ damage, extras }: SkillDetails = {}): Size[] {
  return [
    [damage?.length ?? 0, MAX_DAMAGE_PARTS, 'parts in a skill’s damage'],
    [extras?.length ?? 0, MAX_EXTRAS, 'extras on a skill'],
  ];
}

/** The details that are set. `newIds` redirects the costs of a copy, and drops those that it cannot. */
export function setDetailsOf(skill: SkillDetails, newIds?: ReadonlyMap<string, string | null>): SkillDetails {
  const { kind, damage, save, derived } = skill;
  const moved = (old: Cost | null | undefined): Cost | undefined => {
    const resource = newIds ? newIds.get(old?.resource ?? '') : old?.resource;
    return old && resource ? { ...old, resource } : undefined;
  };
  const extras = skill.extras?.map((extra) => ({ ...extra, cost: moved(extra.cost) }));
  const all = { kind, cost: moved(skill.cost), damage, extras, save, derived };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value));
}
