import { effectsOn, removeEffect } from '../../../turn-order/effects.js';
import { findCombatant, type Combatant } from '../../../turn-order/encounter.js';
import { MAX_HIT_POINTS, type Vitals, type VitalsChange } from '../../../vitals.js';
import type { CampaignState } from '../../../changes/campaign-state.js';
import { existing, type Command, type Draft } from '../../../changes/command.js';
import type { Character } from '../../../changes/entity.js';
import { checkedNumber, checkedStats } from '../../sheet/stats-input.js';
import { characterOf, vitalsIn } from '../queries/stats.js';
import { inFight, type FightWriter } from './writer.js';
import { vitalsIdOf } from '../../../changes/hash.js';
import { rulesetOf } from '../../sheet/queries.js';

/** Changes the hit points and counters of several combatants as one action, with all that follows. */
export function affect(id: string, changes: ReadonlyMap<string, VitalsChange>): Command {
  return inFight(id, (writer) => {
    for (const [combatant, change] of changes)
      affectOne(writer, writer.combatant(combatant), checked(writer.context.state, change));
  });
}

/** The same for characters who are in no fight. */
export function affectCharacters(changes: ReadonlyMap<string, VitalsChange>): Command {
  return ({ state }) =>
    [...changes].map(([id, change]) =>
      vitalsDraft(existing(state, 'character', id), mortal(state, checked(state, change))),
    );
}

/** Answers a reminder to save for an effect. A failed save ends the effect. */
export function settleSave(
  id: string,
  combatantId: string,
  saveId: string,
  outcome: 'kept' | 'lost',
): Command {
  return inFight(id, (writer) => {
    const combatant = writer.combatant(combatantId);
    const save = vitalsIn(writer.context.state, writer.encounter, combatant).saves.find(
      (each) => each.id === saveId,
    );
    if (!save) return;
    record(writer, combatant, { op: 'save-made', id: saveId });
    if (outcome === 'lost')
      writer.apply(removeEffect(writer.order, { id: save.effect, target: combatantId }));
  });
}

/** The changes that give another character the same vitals. */
export function copyVitals(vitals: Vitals, to: Pick<Character, 'id' | 'audience'>): Draft[] {
  const { maximum = 0, damage, temporary, defence, initiative, counters, successes, failures } = vitals;
  const changes: VitalsChange[] = [
    { op: 'maximum', amount: maximum },
    { op: 'damage', amount: damage },
    { op: 'temporary', amount: temporary },
    ...Object.entries(counters).map(([counter, amount]) => ({ op: 'count', counter, amount }) as const),
    ...(successes || failures ? [{ op: 'death-save', successes, failures } as const] : []),
    ...(defence || initiative ? [{ op: 'describe', defence, initiative } as const] : []),
  ];
  return changes
    .filter((each) => !('amount' in each) || each.amount > 0)
    .map((each) => vitalsDraft(to, each));
}

function affectOne(writer: FightWriter, combatant: Combatant, change: VitalsChange): void {
  const { state } = writer.context;
  record(writer, combatant, combatant.characterId ? mortal(state, change) : change);
  if (change.op !== 'damage' || change.amount === 0) return;
  const { conditions } = rulesetOf(state).fight;
  for (const { id: effect, name } of effectsOn(writer.order, combatant.id)) {
    const difficulty = conditions.find((each) => each.name === name)?.saveAgainst?.(change.amount);
    if (difficulty)
      record(writer, combatant, { op: 'save-due', id: writer.context.newId(), effect, difficulty });
  }
}

function mortal(state: CampaignState, change: VitalsChange): VitalsChange {
  return change.op === 'damage' && rulesetOf(state).fight.deathSaves ? { ...change, mortal: true } : change;
}

function record(writer: FightWriter, combatant: Combatant, change: VitalsChange): void {
  const { encounter, context } = writer;
  const character = characterOf(context.state, encounter, combatant);
  // The players must not learn the id of an encounter that is only prepared.
  const isKnown = character?.audience === 'gm' || findCombatant(encounter.order, combatant.id);
  if (character) writer.include(vitalsDraft(character, change, isKnown ? encounter.id : undefined));
  else writer.write('gm', { type: 'encounter.vitals-changed', payload: { combatant: combatant.id, change } });
}

export function vitalsDraft(
  { id: character, audience }: Pick<Character, 'id' | 'audience'>,
  change: VitalsChange,
  encounter?: string,
): Draft {
  return {
    entity: vitalsIdOf(character),
    audience,
    type: 'vitals.changed',
    payload: { character, encounter, change },
  };
}

function checked(state: CampaignState, change: VitalsChange): VitalsChange {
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
