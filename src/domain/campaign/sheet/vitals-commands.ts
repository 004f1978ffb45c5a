import type { CampaignState } from '../../changes/campaign-state.js';
import { existing, type Command, type CommandContext } from '../../changes/command.js';
import {
  changeVitals,
  countOf,
  DEATH_SAVES,
  MAX_HIT_POINTS,
  type LastingCondition,
  type RoundOfDamage,
  type Vitals,
  type VitalsChange,
} from '../../vitals.js';
import { editionOf, rulesetOf } from '../roster/campaign-queries.js';
import { checkedNumber, checkedStats } from './stats-input.js';
import { vitalsDraft, vitalsOf } from './vitals-kind.js';

/** Changes the hit points and counters of characters outside a fight, as one action. */
export function affectCharacters(changes: ReadonlyMap<string, VitalsChange>): Command {
  return (context) =>
    [...changes].flatMap(([id, given]) => {
      const { state } = context;
      const [character, vitals] = [existing(state, 'character', id), vitalsOf(state, id)];
      const change = withDeathSaves(state, checkedVitalsChange(state, given), vitals);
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
  // A higher maximum adds hit points, which must not bring back the dead.
  if (
    change.op === 'maximum' &&
    vitals.failures === DEATH_SAVES &&
    change.amount > (vitals.maximum ?? Infinity)
  )
    return [
      { op: 'set', amount: 0 },
      { op: 'death-save', successes: vitals.successes, failures: DEATH_SAVES },
    ];
  if (change.op !== 'damage' || change.amount === 0 || change.failures === DEATH_SAVES) return [];
  return effects.flatMap(({ id: effect, name }) => {
    const difficulty = conditions
      .find((each) => each.name === name)
      ?.saveToKeep?.difficulty(change.amount, editionOf(context.state));
    const key = change.key && `${change.key} save`;
    return difficulty ? { op: 'save-due' as const, id: context.newId(), effect, difficulty, key } : [];
  });
}

/** Whether the damage that is left over at 0 hit points reaches the maximum. */
function killsOutright({ maximum, damage, temporary }: Vitals, amount: number): boolean {
  return maximum !== undefined && amount - temporary - (maximum - damage) >= maximum;
}

/** The changes that apply or dismiss recurring damage, each round of it once. */
export function dueDamageChanges(
  rounds: readonly RoundOfDamage[],
  choice: 'apply' | 'dismiss',
): VitalsChange[] {
  return rounds.map(({ amount, once }) => ({
    op: 'damage',
    amount: choice === 'apply' ? amount : 0,
    once,
  }));
}

/** Marks damage to a player's character as `mortal` if the ruleset has death saves, and as death if it is that great. */
export function withDeathSaves(state: CampaignState, change: VitalsChange, vitals: Vitals): VitalsChange {
  if (change.op !== 'damage' || !rulesetOf(state).fight.deathSaves) return change;
  return { ...change, mortal: true, ...(killsOutright(vitals, change.amount) && { failures: DEATH_SAVES }) };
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
