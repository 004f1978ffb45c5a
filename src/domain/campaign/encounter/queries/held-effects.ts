import type { CampaignState } from '../../../changes/campaign-state.js';
import type { Condition } from '../../../rulesets/fight-rules.js';
import { findCombatant, type Effect } from '../../../turn-order/encounter.js';
import { rulesetOf } from '../../roster/campaign-queries.js';
import { fullTurnOrder } from '../model/full-turn-order.js';
import type { Layers } from '../model/layers.js';
import { allEffectsOn } from './situation.js';
import { vitalsIn } from './stats.js';

/** The condition that can hold other effects, such as Concentrating. */
export function holdingConditionOf(state: CampaignState): Condition | undefined {
  return rulesetOf(state).fight.conditions.find(({ saveToKeep }) => saveToKeep);
}

/** By combatant id: the effects that still last, although the concentration that held them has ended. */
export function unheldEffectsOf(state: CampaignState, encounter: Layers): Map<string, Effect[]> {
  const found = new Map<string, Effect[]>();
  const { held = [] } = encounter.secret ?? {};
  if (held.length === 0) return found;
  const order = fullTurnOrder(encounter);
  const live = (target: string, id: string): Effect | undefined => {
    const combatant = findCombatant(order, target);
    return (
      combatant &&
      allEffectsOn(order, target, vitalsIn(state, encounter, combatant)).find((each) => each.id === id)
    );
  };
  for (const { combatant, id, holder } of held) {
    const effect = holder && !live(holder.target, holder.id) && live(combatant, id);
    if (effect) found.set(holder.target, [...(found.get(holder.target) ?? []), effect]);
  }
  return found;
}
