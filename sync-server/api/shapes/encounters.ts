import * as z from 'zod';
import type { CampaignEncounter } from '../../../src/domain/campaign/encounter/model/layers.js';
import {
  turnOrderOf,
  type CombatantView,
} from '../../../src/domain/campaign/encounter/queries/turn-order.js';
import type { Actor } from '../../../src/domain/changes/audience.js';
import type { CampaignState } from '../../../src/domain/changes/campaign-state.js';
import { hitPointsOf } from '../../../src/domain/vitals.js';
import { id } from './common.js';

/** More than a skill with all its extras deals. */
const MAX_DAMAGE_PARTS = 40;

const combatant = z.object({
  id: z.string(),
  name: z.string(),
  characterId: z.string().nullable(),
  initiative: z.number().nullable(),
  defeated: z.boolean(),
  hidden: z.boolean(),
  health: z.string().meta({ description: 'A word, or empty where nothing is tracked' }),
  hitPoints: z
    .object({ current: z.number(), maximum: z.number(), temporary: z.number() })
    .nullable()
    .meta({ description: 'A monster’s are for GMs only' }),
  effects: z.array(z.object({ name: z.string(), roundsLeft: z.number().optional() })),
});

export const encounter = z
  .object({
    id: z.string(),
    title: z.string().nullable().meta({ description: 'For GMs only' }),
    status: z.enum(['prepared', 'setup', 'running', 'ended']),
    round: z.number(),
    activeId: z.string().nullable().meta({ description: 'The combatant whose turn it is' }),
    nextId: z.string().nullable(),
    combatants: z.array(combatant).meta({ description: 'In turn order' }),
  })
  .meta({ id: 'Encounter' });

export type EncounterAnswer = z.infer<typeof encounter>;

export const initiativeBody = z.strictObject({
  // Any value passes here, so that the domain can report a missing combatant before a wrong initiative.
  initiative: z.unknown().meta({ type: ['integer', 'null'], description: 'Null clears it' }),
});

export const damageBody = z.strictObject({
  parts: z
    .array(
      z.strictObject({
        amount: z.number(),
        type: z
          .string()
          .max(40)
          .default('')
          .meta({ examples: ['fire'] }),
      }),
    )
    .min(1)
    .max(MAX_DAMAGE_PARTS),
  critical: z
    .boolean()
    .optional()
    .meta({ description: 'At 0 hit points it counts as two failed death saves' }),
});

const expectedTurn = z.strictObject({ round: z.number(), activeId: id.nullable() });

export type ExpectedTurn = z.infer<typeof expectedTurn>;

export const nextTurnBody = z
  .strictObject({
    from: expectedTurn.optional().meta({ description: 'The turn to pass. At any other, nothing changes.' }),
  })
  .nullish();

export function encounterOf(state: CampaignState, fight: CampaignEncounter, viewer: Actor): EncounterAnswer {
  const { combatants, round, started, now, next } = turnOrderOf(state, fight, viewer);
  const status = fight.onTable ? (started ? 'running' : 'setup') : 'prepared';
  return {
    id: fight.id,
    title: fight.secret?.title ?? fight.title ?? null,
    status: fight.ended ? 'ended' : status,
    round,
    activeId: now?.id ?? null,
    nextId: (started && next?.id) || null,
    combatants: combatants.map(combatantOf),
  };
}

function combatantOf(view: CombatantView): z.infer<typeof combatant> {
  const { id, label, characterId = null, initiative = null, defeated = false, hidden, health, vitals } = view;
  const hitPoints =
    vitals?.maximum === undefined
      ? null
      : { current: hitPointsOf(vitals) as number, maximum: vitals.maximum, temporary: vitals.temporary };
  return {
    id,
    name: label,
    characterId,
    initiative,
    defeated,
    hidden,
    health,
    hitPoints,
    effects: [...view.effects],
  };
}
