import type { Command } from '../../../changes/command.js';
import { effectsOn, removeEffect } from '../../../turn-order/effects.js';
import { findCombatant, type Combatant } from '../../../turn-order/encounter.js';
import type { VitalsChange } from '../../../vitals.js';
import { rulesetOf } from '../../roster/campaign-queries.js';
import { checkedVitalsChange, withDeathSaves } from '../../sheet/vitals-commands.js';
import { vitalsDraft } from '../../sheet/vitals-kind.js';
import { characterOf, vitalsIn } from '../queries/stats.js';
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
    record(writer, combatant, { op: 'save-made', id: saveId });
    if (outcome === 'lost')
      writer.apply(removeEffect(writer.order, { id: save.effect, target: combatantId }));
  });
}

function affectOne(writer: FightWriter, combatant: Combatant, change: VitalsChange): void {
  const { state } = writer.context;
  record(writer, combatant, combatant.characterId ? withDeathSaves(state, change) : change);
  if (change.op !== 'damage' || change.amount === 0) return;
  const { conditions } = rulesetOf(state).fight;
  for (const { id: effect, name } of effectsOn(writer.order, combatant.id)) {
    const difficulty = conditions.find((each) => each.name === name)?.saveAgainst?.(change.amount);
    if (difficulty)
      record(writer, combatant, { op: 'save-due', id: writer.context.newId(), effect, difficulty });
  }
}

function record(writer: FightWriter, combatant: Combatant, change: VitalsChange): void {
  const { encounter, context } = writer;
  const character = characterOf(context.state, encounter, combatant);
  // The players must not learn the id of an encounter that is only prepared.
  const isKnown = character?.audience === 'gm' || findCombatant(encounter.order, combatant.id);
  if (character) writer.include(vitalsDraft(character, change, isKnown ? encounter.id : undefined));
  else writer.write('gm', { type: 'encounter.vitals-changed', payload: { combatant: combatant.id, change } });
}
