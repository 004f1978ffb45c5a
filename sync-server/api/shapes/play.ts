import * as z from 'zod';
import { situationOf } from '../../../src/domain/campaign/encounter/queries/situation.js';
import { characterStatusOf } from '../../../src/domain/campaign/encounter/queries/status.js';
import { actionsOf, chipsOf } from '../../../src/domain/campaign/modifiers/chips.js';
import { LIFETIMES, type Modifier } from '../../../src/domain/campaign/modifiers/modifier-kind.js';
import { leftOf, REFILL_TIMES, type Resource } from '../../../src/domain/campaign/resources/resource-kind.js';
import { rulesetOf } from '../../../src/domain/campaign/roster/campaign-queries.js';
import type { CampaignState } from '../../../src/domain/changes/campaign-state.js';
import { ROLL_KINDS } from '../../../src/domain/rulesets/play-rules.js';
import { countOf, hitPointsOf } from '../../../src/domain/vitals.js';
import { id, name } from './common.js';
import { rollKind } from './skill-details.js';

export const modifierValue = z
  .string()
  .max(1000)
  .meta({ examples: ['-2', '+1d4', 'adv', '-1D'] });

const modifierFields = {
  name,
  value: modifierValue,
  kinds: z
    .array(rollKind)
    .max(ROLL_KINDS.length)
    .meta({ description: 'The rolls that it applies to. Empty is all tests.' }),
  onlyId: id.nullable().meta({ description: 'A skill or group that it is limited to' }),
  lifetime: z
    .enum(LIFETIMES)
    .meta({ description: '`effect` applies it while the character has an effect of its name' }),
  on: z.boolean(),
};

export const modifier = z
  .object({ id: z.string(), characterId: z.string(), ...modifierFields })
  .meta({ id: 'Modifier' });
export const modifierEdits = z.strictObject(modifierFields).partial();
export const newModifier = modifierEdits.extend({ characterId: id, name, value: modifierValue });

export function modifierOf({
  id,
  character: characterId,
  name,
  value,
  scope,
  lifetime,
  on,
}: Modifier): z.infer<typeof modifier> {
  return { id, characterId, name, value, kinds: scope.kinds, onlyId: scope.only, lifetime, on };
}

const refill = z.strictObject({
  when: z.enum(REFILL_TIMES),
  amount: z.union([z.enum(['all', 'half']), z.number()]),
  from: z.number().optional().meta({ description: 'For a recharge: the lowest face of a d6 that succeeds' }),
});

const resourceFields = {
  name,
  maximum: z.number().nullable(),
  left: z.number(),
  refills: z.array(refill).max(REFILL_TIMES.length),
};

export const resource = z
  .object({ id: z.string(), characterId: z.string(), ...resourceFields })
  .meta({ id: 'Resource' });
export const resourceEdits = z.strictObject(resourceFields).partial();
export const newResource = resourceEdits.extend({ characterId: id, name });

export function resourceOf(entity: Resource): z.infer<typeof resource> {
  const { id, character: characterId, name, maximum, refills } = entity;
  return { id, characterId, name, maximum, left: leftOf(entity), refills };
}

export const characterState = z
  .object({
    hitPoints: z.object({ current: z.number(), maximum: z.number(), temporary: z.number() }).nullable(),
    health: z.string().meta({ description: 'A word, or empty where nothing is tracked' }),
    defence: z.string(),
    counters: z
      .record(z.string(), z.number())
      .meta({ examples: [{ exhaustion: 1 }, { wounds: 2 }, { bleeding: 3, penalty: 20, parry: 30 }] }),
    conditions: z.array(z.object({ name: z.string(), roundsLeft: z.number().optional() })),
    actions: z.number().meta({ description: 'The actions of this round, in D6' }),
    chips: z.array(z.object({ key: z.string(), name: z.string(), value: z.string(), on: z.boolean() })),
    hasTurn: z.boolean(),
  })
  .meta({ id: 'CharacterState' });

export function characterStateOf(state: CampaignState, character: string): z.infer<typeof characterState> {
  const { vitals, health, defence, effects, hasTurn } = characterStatusOf(state, character);
  const situation = situationOf(state, character);
  const { maximum, temporary } = vitals;
  return {
    hitPoints: maximum === undefined ? null : { current: hitPointsOf(vitals) as number, maximum, temporary },
    health,
    defence,
    counters: Object.fromEntries(
      rulesetOf(state).fight.counters.map(({ key }) => [key, countOf(vitals, key)]),
    ),
    conditions: [...effects],
    actions: actionsOf(state, situation),
    chips: chipsOf(state, situation),
    hasTurn,
  };
}

const MAX_LISTED = 50;
const names = z.array(name).max(MAX_LISTED);
const isShort = (record: object): boolean => Object.keys(record).length <= MAX_LISTED;

export const stateEdits = z
  .strictObject({
    maximum: z.number(),
    temporary: z.number(),
    damage: z.number(),
    heal: z.number(),
    defence: z.string().max(1000),
    counters: z.record(z.string().max(100), z.number()).refine(isShort),
    endConditions: names,
    addConditions: names,
    actions: z.number(),
    chips: z
      .record(z.string().max(100), z.boolean())
      .refine(isShort)
      .meta({ description: 'Whether each is on, by its key' }),
  })
  .partial()
  .meta({ description: 'The fields are applied in this order, as one action' });

export const restBody = z.strictObject({
  length: z.enum(['short', 'long']),
  characterIds: z.array(id).min(1).max(MAX_LISTED),
  endConditions: names
    .optional()
    .meta({ description: 'Conditions without a duration stay unless they are named here' }),
});

export const scoresBody = z.strictObject({
  level: z.number(),
  scores: z
    .record(z.string().max(40), z.number())
    .refine(isShort)
    .meta({ description: 'By the ability’s full name' }),
  proficiencies: z
    .record(z.string().max(80), z.literal([1, 2]))
    .refine(isShort)
    .optional()
    .meta({ description: 'By skill or save. 2 is expertise.' }),
  jackOfAllTrades: z.boolean().optional(),
});

export const plannedSkill = z.object({
  name: z.string(),
  expression: z.string(),
  outcome: z
    .enum(['new', 'changed', 'same', 'kept', 'refused'])
    .meta({ description: '`kept` was set by hand, and `refused` needs `allowNegativeModifiers`' }),
});
