import type { CampaignState } from '../../changes/campaign-state.js';
import { existing, type Command } from '../../changes/command.js';
import { MAX_HIT_POINTS, type VitalsChange } from '../../vitals.js';
import { rulesetOf } from '../roster/campaign-queries.js';
import { checkedNumber, checkedStats } from './stats-input.js';
import { vitalsDraft } from './vitals-kind.js';

/** Changes the hit points and counters of characters outside a fight, as one action. */
export function affectCharacters(changes: ReadonlyMap<string, VitalsChange>): Command {
  return ({ state }) =>
    [...changes].map(([id, change]) =>
      vitalsDraft(
        existing(state, 'character', id),
        withDeathSaves(state, checkedVitalsChange(state, change)),
      ),
    );
}

/** Sets `mortal` on damage to a player's character, if the ruleset has death saves. */
export function withDeathSaves(state: CampaignState, change: VitalsChange): VitalsChange {
  return change.op === 'damage' && rulesetOf(state).fight.deathSaves ? { ...change, mortal: true } : change;
}

export function checkedVitalsChange(state: CampaignState, change: VitalsChange): VitalsChange {
  if (change.op === 'describe') {
    const { defence, initiative } = checkedStats(state, change);
    return {
      op: 'describe',
      ...(change.defence !== undefined && { defence }),
      ...(change.initiative !== undefined && { initiative }),
    };
  }
  const counter = rulesetOf(state).fight.counters.find(
    ({ key }) => 'counter' in change && key === change.counter,
  );
  if ('amount' in change) checkedNumber(change.amount, 0, counter?.max ?? MAX_HIT_POINTS, 'amount');
  return change;
}
