import type { CampaignState } from '../../changes/campaign-state.js';
import type { Command } from '../../changes/command.js';
import { cleanName } from '../../changes/names.js';
import type { RoundOfDamage, VitalsChange } from '../../vitals.js';
import { endEffect, giveEffect, type Duration } from '../encounter/commands/effects.js';
import { affect, settleDueDamage, settleSave } from '../encounter/commands/vitals.js';
import { currentEncounter } from '../encounter/queries/current-encounter.js';
import { placeInFight } from '../encounter/queries/situation.js';
import { affectCharacters, dueDamageChanges } from '../sheet/vitals-commands.js';
import { vitalsOf } from '../sheet/vitals-kind.js';

// These commands change one character, through the current fight if the character is in it.

function inOrOutOfFight(
  character: string,
  inFight: (encounter: string, combatant: string) => Command,
  outside: (state: CampaignState) => VitalsChange[],
): Command {
  return (context) => {
    const place = placeInFight(currentEncounter(context.state), character);
    if (place) return inFight(place.encounter.id, place.combatant.id)(context);
    return outside(context.state).flatMap((change) =>
      affectCharacters(new Map([[character, change]]))(context),
    );
  };
}

export function affectCharacter(character: string, change: VitalsChange): Command {
  return inOrOutOfFight(
    character,
    (encounter, combatant) => affect(encounter, new Map([[combatant, change]])),
    () => [change],
  );
}

/** A duration counts only in a fight, since there are no rounds outside one. */
export function giveCondition(character: string, text: string, duration?: Duration): Command {
  return (context) =>
    inOrOutOfFight(
      character,
      (encounter, combatant) => giveEffect(encounter, [combatant], text, duration),
      () => [{ op: 'condition', id: context.newId(), name: cleanName(text) }],
    )(context);
}

export function endCondition(character: string, id: string): Command {
  return inOrOutOfFight(
    character,
    (encounter, combatant) => endEffect(encounter, combatant, id),
    (state) => ending(state, character, id),
  );
}

export function settleOwnSave(character: string, id: string, outcome: 'kept' | 'lost'): Command {
  return inOrOutOfFight(
    character,
    (encounter, combatant) => settleSave(encounter, combatant, id, outcome),
    (state) => {
      const save = vitalsOf(state, character).saves.find((each) => each.id === id);
      return save
        ? [{ op: 'save-made', id }, ...(outcome === 'lost' ? ending(state, character, save.effect) : [])]
        : [];
    },
  );
}

function ending(state: CampaignState, character: string, id: string): VitalsChange[] {
  const condition = vitalsOf(state, character).conditions?.find((each) => each.id === id);
  return condition ? [{ op: 'condition-ended', name: condition.name }] : [];
}

export function settleOwnDueDamage(
  character: string,
  rounds: readonly RoundOfDamage[],
  choice: 'apply' | 'dismiss',
): Command {
  return inOrOutOfFight(
    character,
    (encounter, combatant) => settleDueDamage(encounter, combatant, rounds, choice),
    () => dueDamageChanges(rounds, choice),
  );
}
