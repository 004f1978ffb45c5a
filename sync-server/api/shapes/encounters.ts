import * as z from 'zod';
import type { CampaignEncounter } from '../../../src/domain/campaign/encounter/model/layers.js';
import {
  turnOrderOf,
  type CombatantView,
} from '../../../src/domain/campaign/encounter/queries/turn-order.js';
import type { Actor } from '../../../src/domain/changes/audience.js';
import type { CampaignState } from '../../../src/domain/changes/campaign-state.js';
import { hitPointsOf } from '../../../src/domain/vitals.js';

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

export const encounter = z.object({
  id: z.string(),
  title: z.string().nullable().meta({ description: 'For GMs only' }),
  status: z.enum(['prepared', 'setup', 'running']),
  round: z.number(),
  activeId: z.string().nullable().meta({ description: 'The combatant whose turn it is' }),
  nextId: z.string().nullable(),
  combatants: z.array(combatant).meta({ description: 'In turn order' }),
});

export function encounterOf(
  state: CampaignState,
  fight: CampaignEncounter,
  viewer: Actor,
): z.infer<typeof encounter> {
  const { combatants, round, started, now, next } = turnOrderOf(state, fight, viewer);
  return {
    id: fight.id,
    title: fight.secret?.title ?? fight.title ?? null,
    status: fight.onTable ? (started ? 'running' : 'setup') : 'prepared',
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
