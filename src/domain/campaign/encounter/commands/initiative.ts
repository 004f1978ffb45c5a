import type { Command } from '../../../changes/command.js';
import { ok, unwrap } from '../../../result.js';
import { rollWith } from '../../../rulesets/roll.js';
import type { Combatant } from '../../../turn-order/encounter.js';
import { orderTie } from '../../../turn-order/order-tie.js';
import { byInitiative } from '../../../turn-order/order.js';
import { setInitiative } from '../../../turn-order/set-initiative.js';
import { rollDraft, usageDrafts } from '../../rolls/roll-draft.js';
import { detailsOf, type Layers } from '../model/layers.js';
import { withChips } from '../queries/with-chips.js';
import { initiativeRollRequest } from './roll-requests.js';
import { inFight, type FightWriter } from './writer.js';

/** Sets or clears the initiative of a combatant and of the rest of its pack. */
export const enterInitiative = (id: string, combatant: string, value: number | undefined): Command =>
  inFight(id, (writer) => giveInitiative(writer, combatant, value));

export const rollForMissing = (id: string): Command => inFight(id, rollMissing);

export const leavePack = (id: string, combatant: string): Command =>
  inFight(id, (writer) => {
    const payload = { combatant: writer.combatant(combatant).id, pack: null };
    writer.write('gm', { type: 'encounter.combatant-described', payload });
  });

/** Swaps a combatant with the previous (-1) or next (1) combatant, who must have the same initiative. */
export const swapInTie = (id: string, combatant: string, direction: 1 | -1): Command =>
  inFight(id, (writer) => {
    const { order } = writer;
    const other = order.combatants[order.combatants.indexOf(writer.combatant(combatant)) + direction];
    const otherId = other?.id ?? combatant;
    writer.apply(direction < 0 ? orderTie(order, combatant, otherId) : orderTie(order, otherId, combatant));
  });

/** A combatant's pack: the combatants that share one initiative with it, including itself. */
export function packOf<T extends Combatant>(fight: Layers, all: readonly T[], combatant: string): T[] {
  const { pack } = detailsOf(fight, combatant);
  return all.filter(({ id }) => id === combatant || (pack && detailsOf(fight, id).pack === pack));
}

export function lacksInitiative({ initiative, defeated }: Combatant): boolean {
  return initiative === undefined && !defeated;
}

export function rollMissing(writer: FightWriter): void {
  const { context } = writer;
  for (const { id } of writer.order.combatants) {
    // An earlier iteration may have rolled for this combatant's pack.
    if (!lacksInitiative(writer.combatant(id))) continue;
    const plain = unwrap(initiativeRollRequest(context.state, writer.encounter, writer.combatant(id)));
    // A roll in a prepared encounter must not use up anything that the players can see.
    const completed = writer.encounter.onTable ? withChips(context.state, context.actor, plain) : ok(plain);
    // Someone who has no dice left to roll goes last.
    if (!completed.ok) {
      writer.fillInitiative(writer.combatant(id), 0);
      continue;
    }
    const request = completed.value;
    const roll = rollWith(request.definition, context.random);
    writer.include(rollDraft(context, request, roll), ...usageDrafts(context, request));
    for (const member of packOf(writer.encounter, writer.order.combatants, id))
      if (member.initiative === undefined) writer.fillInitiative(member, roll.total);
  }
}

function giveInitiative(writer: FightWriter, combatant: string, value: number | undefined): void {
  const member = writer.combatant(combatant);
  const pack = packOf(writer.encounter, writer.order.combatants, combatant);
  // A combatant that moves down lands first in its new tie, so go in reverse to keep the pack's order.
  for (const { id } of byInitiative(member, { initiative: value }) < 0 ? pack.reverse() : pack)
    writer.apply(setInitiative(writer.order, id, value));
}
