import type { RandomSource } from './domain/dice/random.js';
import { rollWith, type Roll } from './domain/rulesets/roll.js';
import type { RollDefinition, RollModifier } from './domain/rulesets/ruleset.js';
import { secureRandom } from './secure-random.js';

export type { Die } from './domain/dice/die.js';
export type { Odds } from './domain/dice/odds/distribution.js';
export type { Mark } from './domain/dice/outcome.js';
export { combatantId } from './domain/turn-order/encounter.js';
export type { Combatant, CombatantId, Encounter, EncounterEvent } from './domain/turn-order/encounter.js';
export { setInitiative } from './domain/turn-order/set-initiative.js';
export type { Problem, Result } from './domain/result.js';
export { adjustRoll } from './domain/rulesets/adjust.js';
export { defineSkill, parseDice, type SkillInput } from './domain/rulesets/define.js';
export { withModifiers } from './domain/rulesets/modifiers.js';
export { odds } from './domain/rulesets/odds.js';
export { rollWithFaces } from './domain/rulesets/real-dice.js';
export type { RandomSource, Roll, RollDefinition, RollModifier };

export function roll(definition: RollDefinition, random: RandomSource = secureRandom): Roll {
  return rollWith(definition, random);
}
