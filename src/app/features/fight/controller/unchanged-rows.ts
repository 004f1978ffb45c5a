import type { CombatantView, TurnOrder } from '../../../../domain/campaign/encounter/queries/turn-order.js';

/** Keeps the earlier object for each combatant that has not changed, so that Angular skips its row. */
export function withUnchangedRows(order: TurnOrder, earlier: TurnOrder | undefined): TurnOrder {
  const known = new Map(earlier?.combatants.map((combatant) => [combatant.id, combatant]));
  const combatants = order.combatants.map((combatant) => {
    const before = known.get(combatant.id);
    return before && JSON.stringify(before) === JSON.stringify(combatant) ? before : combatant;
  });
  const kept = (combatant?: CombatantView): CombatantView | undefined =>
    combatants.find(({ id }) => id === combatant?.id);
  return { ...order, combatants, now: kept(order.now), next: kept(order.next) };
}
