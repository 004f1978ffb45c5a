import type { CampaignState } from '../../changes/campaign-state.js';
import { existing, type Command, type CommandContext } from '../../changes/command.js';
import {
  changeVitals,
  countOf,
  MAX_HIT_POINTS,
  type LastingCondition,
  type Vitals,
  type VitalsChange,
} from '../../vitals.js';
import { rulesetOf } from '../roster/campaign-queries.js';
import { checkedNumber, checkedStats } from './stats-input.js';
import { vitalsDraft, vitalsOf } from './vitals-kind.js';

/** Changes the hit points and counters of characters outside a fight, as one action. */
export function affectCharacters(changes: ReadonlyMap<string, VitalsChange>): Command {
  return (context) =>
    [...changes].flatMap(([id, given]) => {
      const { state } = context;
      const [character, vitals] = [existing(state, 'character', id), vitalsOf(state, id)];
      const change = withDeathSaves(state, checkedVitalsChange(state, given));
      const all = [change, ...consequencesOf(context, change, vitals, vitals.conditions ?? [])];
      return all.map((each) => vitalsDraft(character, each));
    });
}

/** The round of the fight that everyone can see. */
export interface FightTime {
  readonly encounter: string;
  readonly round: number;
}

/** What a change brings with it: the saves that damage calls for, and the onset of a wound. */
export function consequencesOf(
  context: CommandContext,
  change: VitalsChange,
  vitals: Vitals,
  effects: readonly LastingCondition[],
  time?: FightTime,
): VitalsChange[] {
  const { conditions, counters } = rulesetOf(context.state).fight;
  if ('counter' in change) {
    const { briefLevel, modifierAt, isChoice } = counters.find(({ key }) => key === change.counter) ?? {};
    const level = countOf(changeVitals(vitals, change), change.counter);
    const begins = level === briefLevel || (level > 0 && countOf(vitals, change.counter) === 0);
    const until = time && level === briefLevel ? { ...time, round: time.round + 1 } : undefined;
    return modifierAt && !isChoice && begins ? [{ op: 'onset', id: context.newId(), until }] : [];
  }
  if (change.op !== 'damage' || change.amount === 0) return [];
  return effects.flatMap(({ id: effect, name }) => {
    const difficulty = conditions.find((each) => each.name === name)?.saveAgainst?.(change.amount);
    return difficulty ? { op: 'save-due' as const, id: context.newId(), effect, difficulty } : [];
  });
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
