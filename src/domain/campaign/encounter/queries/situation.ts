import type { CampaignState } from '../../../changes/campaign-state.js';
import { looseName } from '../../../changes/names.js';
import { endsLater } from '../../../turn-order/effect-clock.js';
import { effectsOn } from '../../../turn-order/effects.js';
import type { Combatant, Effect, Encounter } from '../../../turn-order/encounter.js';
import type { Vitals } from '../../../vitals.js';
import type { Situation } from '../../modifiers/chips.js';
import { vitalsOf } from '../../sheet/vitals-kind.js';
import { fullTurnOrder } from '../model/full-turn-order.js';
import { detailsOf, type CampaignEncounter } from '../model/layers.js';
import { currentEncounter } from './current-encounter.js';

export interface PlaceInFight {
  readonly encounter: CampaignEncounter;
  readonly order: Encounter;
  readonly combatant: Combatant;
}

/** Where a character is in an encounter, if it is in it. A monster is found by its combatant's id. */
export function placeInFight(
  encounter: CampaignEncounter | undefined,
  character: string,
): PlaceInFight | undefined {
  if (!encounter) return undefined;
  const order = fullTurnOrder(encounter);
  const combatant = order.combatants.find(
    ({ id }) => id === character || detailsOf(encounter, id).character === character,
  );
  return combatant && { encounter, order, combatant };
}

/** A combatant's lasting conditions, and then its effects in this fight. Of two with one name, the longer stands. */
export function allEffectsOn(
  order: Encounter | undefined,
  target: string,
  vitals: Vitals | undefined,
): Effect[] {
  const all: Effect[] = [
    ...(vitals?.conditions ?? []).map((each) => ({ ...each, target })),
    ...(order ? effectsOn(order, target) : []),
  ];
  if (all.length < 2) return all;
  const byName = new Map<string, Effect>();
  for (const effect of all) {
    const other = byName.get(looseName(effect.name));
    if (!other || (order && endsLater(order, effect, other))) byName.set(looseName(effect.name), effect);
  }
  return [...byName.values()];
}

export function situationOf(
  state: CampaignState,
  character: string,
  place = placeInFight(currentEncounter(state), character),
): Situation {
  const vitals = vitalsOf(state, character);
  const effects = allEffectsOn(place?.order, place?.combatant.id ?? character, vitals);
  return {
    character,
    vitals,
    effects,
    time: place?.encounter.onTable
      ? { encounter: place.encounter.id, round: place.order.roundNumber }
      : undefined,
  };
}
