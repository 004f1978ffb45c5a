import type { Command } from '../../../changes/command.js';
import { removeEffect } from '../../../turn-order/effects.js';
import { findCombatant, type Combatant } from '../../../turn-order/encounter.js';
import type { VitalsChange } from '../../../vitals.js';
import { checkedVitalsChange, consequencesOf, withDeathSaves } from '../../sheet/vitals-commands.js';
import { vitalsDraft } from '../../sheet/vitals-kind.js';
import { allEffectsOn } from '../queries/situation.js';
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
    recordVitals(writer, combatant, { op: 'save-made', id: saveId });
    if (outcome === 'lost') removeAnyEffect(writer, combatant, save.effect);
  });
}

/** Ends an effect, whether it belongs to this fight or is one of the character's lasting conditions. */
export function removeAnyEffect(writer: FightWriter, combatant: Combatant, id: string): void {
  const lasting = vitalsIn(writer.context.state, writer.encounter, combatant).conditions?.find(
    (each) => each.id === id,
  );
  if (lasting) recordVitals(writer, combatant, { op: 'condition-ended', name: lasting.name });
  else writer.apply(removeEffect(writer.order, { id, target: combatant.id }));
}

function affectOne(writer: FightWriter, combatant: Combatant, change: VitalsChange): void {
  const { context, encounter, order } = writer;
  const vitals = vitalsIn(context.state, encounter, combatant);
  const time = encounter.onTable ? { encounter: encounter.id, round: order.roundNumber } : undefined;
  recordVitals(writer, combatant, combatant.characterId ? withDeathSaves(context.state, change) : change);
  for (const each of consequencesOf(context, change, vitals, allEffectsOn(order, combatant.id, vitals), time))
    recordVitals(writer, combatant, each);
}

export function recordVitals(writer: FightWriter, combatant: Combatant, change: VitalsChange): void {
  const { encounter, context } = writer;
  const character = characterOf(context.state, encounter, combatant);
  // The players must not learn the id of an encounter that is only prepared.
  const isKnown = character?.audience === 'gm' || findCombatant(encounter.order, combatant.id);
  if (character) writer.include(vitalsDraft(character, change, isKnown ? encounter.id : undefined));
  else writer.write('gm', { type: 'encounter.vitals-changed', payload: { combatant: combatant.id, change } });
}
