import type { Command } from '../../../changes/command.js';
import { looseName } from '../../../changes/names.js';
import { effectsOn, removeEffect } from '../../../turn-order/effects.js';
import { findCombatant, type Combatant, type Encounter } from '../../../turn-order/encounter.js';
import type { LastingCondition, RoundOfDamage, VitalsChange } from '../../../vitals.js';
import { rulesetOf } from '../../roster/campaign-queries.js';
import {
  checkedVitalsChange,
  consequencesOf,
  dueDamageChanges,
  withDeathSaves,
} from '../../sheet/vitals-commands.js';
import { vitalsDraft } from '../../sheet/vitals-kind.js';
import { allEffectsOn } from '../queries/situation.js';
import { characterOf, vitalsIn } from '../queries/stats.js';
import { damageOfRound } from '../queries/status.js';
import { inFight, type FightWriter } from './writer.js';

/** Changes the vitals of several combatants as one action, and records any saves that damage calls for. */
export function affect(id: string, changes: ReadonlyMap<string, VitalsChange>): Command {
  return inFight(id, (writer) => {
    for (const [combatant, change] of changes)
      affectOne(writer, writer.combatant(combatant), checkedVitalsChange(writer.context.state, change));
  });
}

/** Records the outcome of a pending saving throw (`DueSave`). A failed save ends the effect. */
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
    recordVitals(writer, combatant, { op: 'save-made', id: saveId });
    if (outcome === 'lost') removeAnyEffect(writer, combatant, save.effect);
  });
}

/** Ends an effect, in this fight and among the character's lasting conditions. Two devices may each have added it. */
export function removeAnyEffect(writer: FightWriter, combatant: Combatant, id: string): void {
  const { conditions = [] } = vitalsIn(writer.context.state, writer.encounter, combatant);
  const inFight = effectsOn(writer.order, combatant.id);
  const effect = [...conditions, ...inFight].find((each) => each.id === id);
  if (!effect) return writer.apply(removeEffect(writer.order, { id, target: combatant.id }));
  const isSame = ({ name }: LastingCondition): boolean => looseName(name) === looseName(effect.name);
  for (const { name } of conditions.filter(isSame))
    recordVitals(writer, combatant, { op: 'condition-ended', name });
  for (const each of inFight.filter(isSame)) writer.apply(removeEffect(writer.order, each));
}

export function affectOne(writer: FightWriter, combatant: Combatant, given: VitalsChange): void {
  const { context, encounter, order } = writer;
  const vitals = vitalsIn(context.state, encounter, combatant);
  const time = encounter.onTable ? { encounter: encounter.id, round: order.roundNumber } : undefined;
  const change = combatant.characterId ? withDeathSaves(context.state, given, vitals) : given;
  const effects = allEffectsOn(order, combatant.id, vitals);
  for (const each of [change, ...consequencesOf(context, change, vitals, effects, time)])
    recordVitals(writer, combatant, each);
}

/** Applies or dismisses the recurring damage that a combatant owes. */
export function settleDueDamage(
  id: string,
  combatant: string,
  rounds: readonly RoundOfDamage[],
  choice: 'apply' | 'dismiss',
): Command {
  return inFight(id, (writer) => {
    for (const change of dueDamageChanges(rounds, choice))
      affectOne(writer, writer.combatant(combatant), change);
  });
}

/** Notes the recurring damage that these combatants have not taken in the round of `order`, which is ending. */
export function keepDueDamage(writer: FightWriter, order: Encounter, combatants: readonly Combatant[]): void {
  const { state } = writer.context;
  const rules = rulesetOf(state).fight;
  if (!rules.counters.some(({ hurtsEachRound }) => hurtsEachRound)) return;
  for (const combatant of combatants.filter(({ defeated }) => !defeated)) {
    const due = damageOfRound(vitalsIn(state, writer.encounter, combatant), rules, {
      id: writer.encounter.id,
      order,
    });
    if (due) recordVitals(writer, combatant, { op: 'owed', ...due });
  }
}

export function recordVitals(writer: FightWriter, combatant: Combatant, change: VitalsChange): void {
  const { encounter, context } = writer;
  const character = characterOf(context.state, encounter, combatant);
  // The players must not learn the id of an encounter that is only prepared.
  const isKnown = character?.audience === 'gm' || findCombatant(encounter.order, combatant.id);
  if (character) writer.include(vitalsDraft(character, change, isKnown ? encounter.id : undefined));
  else writer.write('gm', { type: 'encounter.vitals-changed', payload: { combatant: combatant.id, change } });
  // This change says nothing. It only puts the action into the history of the prepared encounter.
  if (character && !isKnown)
    writer.write('gm', { type: 'encounter.combatant-described', payload: { combatant: combatant.id } });
}
