import type { Change } from '../../../changes/change.js';
import { existing, type CommandContext, type Draft } from '../../../changes/command.js';
import { parseChange } from '../../../changes/versions.js';
import { isSameTurn, turnOf } from '../../../turn-order/encounter.js';
import { encounterTypes } from '../model/change-types.js';
import { isPublic } from '../model/whole-order.js';
import { FightWriter } from './writer.js';

/** Undoing a move of the turn writes a move back, but only if the fight has not moved on since. */
export function undoTurn(context: CommandContext, change: Change, action: readonly Change[]): Draft[] {
  const read = parseChange(change, encounterTypes);
  if (!read.ok || read.value.type !== 'encounter.turn-noted') return [];
  const { turn, before, back } = read.value.payload;
  const writer = new FightWriter(context, existing(context.state, 'encounter', change.entity));
  if (!before || !isSameTurn(turn, turnOf(writer.order))) return [];
  // Whoever had the turn in hiding may have been revealed since, by another action.
  const isShown =
    isPublic(writer.encounter, before.turn.combatant ?? '') &&
    !action.some(({ type }) => type === 'encounter.hiding-set');
  writer.moveTo(before.turn, isShown ? before.turn : before.shown, { back: !back || undefined });
  return writer.drafts;
}
