import type { Change } from '../../../changes/change.js';
import { existing, type CommandContext, type Draft } from '../../../changes/command.js';
import { parseChange } from '../../../changes/versions.js';
import { isSameTurn, turnOf } from '../../../turn-order/encounter.js';
import { encounterTypes } from '../model/change-types.js';
import { isPublic } from '../model/full-turn-order.js';
import { FightWriter } from './writer.js';

/** Undoes a turn change by drafting the opposite move, unless the turn has changed again since. */
export function undoTurn(context: CommandContext, change: Change, action: readonly Change[]): Draft[] {
  const read = parseChange(change, encounterTypes);
  if (!read.ok || read.value.type !== 'encounter.turn-noted') return [];
  const { turn, before, back } = read.value.payload;
  const writer = new FightWriter(context, existing(context.state, 'encounter', change.entity));
  if (!before || !isSameTurn(turn, turnOf(writer.order))) return [];
  // The combatant who had the turn while hidden may since have been revealed by another action.
  const isShown =
    isPublic(writer.encounter, before.turn.combatant ?? '') &&
    !action.some(({ type }) => type === 'encounter.hiding-set');
  writer.moveTo(before.turn, isShown ? before.turn : before.shown, { back: !back || undefined });
  return writer.drafts;
}
