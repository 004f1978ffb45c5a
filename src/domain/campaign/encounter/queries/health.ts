import type { FightRules } from '../../../rulesets/fight-rules.js';
import type { Combatant } from '../../../turn-order/encounter.js';
import { countOf, DEATH_SAVES, hitPointsOf, type Vitals } from '../../../vitals.js';
import type { DefeatState } from '../model/layers.js';

/** The name of a wound level, in a ruleset that has them. */
export function woundOf(vitals: Vitals, { counters }: FightRules): string | undefined {
  return counters.map(({ key, levels }) => levels?.[countOf(vitals, key) - 1]).find(Boolean);
}

/** The word that players see for a monster's health. Empty if its health is not tracked. */
export function healthWord(vitals: Vitals, rules: FightRules): string {
  const { maximum, damage } = vitals;
  const wound = woundOf(vitals, rules);
  if (damage === maximum) return 'Down';
  if (wound) return wound;
  if (maximum === undefined) return damage > 0 ? 'Hurt' : '';
  if (damage === 0) return 'Unhurt';
  return damage * 2 < maximum ? 'Hurt' : 'Bloodied';
}

export function defeatStateOf(
  vitals: Vitals,
  { counters }: FightRules,
  { characterId }: Combatant,
): DefeatState {
  const isOut = counters.some(({ key, downAt = Infinity }) => countOf(vitals, key) >= downAt);
  if (isOut || vitals.failures === DEATH_SAVES) return 'out';
  if (hitPointsOf(vitals) !== 0) return 'up';
  return characterId ? 'down' : 'out';
}
