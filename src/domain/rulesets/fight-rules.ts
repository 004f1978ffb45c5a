import type { Die } from '../dice/die.js';
import type { VitalsChange } from '../vitals.js';

export interface Condition {
  readonly name: string;
  /** The duration counts the target's own turns, and applying the condition again extends it. */
  readonly stacks?: boolean;
  /** If set, the condition ends at 0 hit points or with any of these conditions, and is never held twice. */
  readonly brokenBy?: readonly string[];
  /** The difficulty of the saving throw to keep the condition after taking damage. */
  saveAgainst?(damage: number): number;
}

/** A number tracked for a creature, such as exhaustion, that persists between fights. */
export interface Counter {
  readonly key: string;
  readonly name: string;
  readonly max: number;
  /** The names of the levels from 1 up. The current level's name is shown as the creature's health. */
  readonly levels?: readonly string[];
  /** The level at which a creature is out of the fight. */
  readonly downAt?: number;
  /** The counter's value is due as damage on each of the creature's turns, as with bleeding. */
  readonly hurtsEachRound?: boolean;
}

export interface DeathSaves {
  readonly dice: string;
  outcome(total: number, dice: readonly Die[]): VitalsChange;
}

/** A ruleset's combat rules. */
export interface FightRules {
  readonly initiativeDice: string;
  /** A skill of this roll type is a character's initiative, whatever its name. */
  readonly initiativeRollType?: string;
  readonly healthName: string;
  readonly defenceName: string;
  readonly conditions: readonly Condition[];
  readonly counters: readonly Counter[];
  readonly deathSaves?: DeathSaves;
}
