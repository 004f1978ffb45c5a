import type { Combatant, Encounter } from './encounter.js';

type Ranked = Pick<Combatant, 'initiative'>;

/** Sorts `list` by initiative, highest first and unset last. Keeps tie order and the active combatant. */
export function reordered(encounter: Encounter, list: readonly Combatant[]): Encounter {
  const activeId = encounter.combatants[encounter.activeIndex]?.id;
  const combatants = [...list].sort(byInitiative);
  const activeIndex = combatants.findIndex(({ id }) => id === activeId);
  return { ...encounter, combatants, activeIndex: Math.max(0, activeIndex) };
}

export function byInitiative({ initiative: a }: Ranked, { initiative: b }: Ranked): number {
  if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
  return b - a;
}
