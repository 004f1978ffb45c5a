import type { Die } from '../dice/die.js';
import type { VitalsChange } from '../vitals.js';

export interface Condition {
  readonly name: string;
  /** Counted in the target's own turns, and more of it adds to what is left. */
  readonly stacks?: boolean;
  /** It cannot be kept at 0 hit points, nor beside one of these. Nobody has it twice. */
  readonly brokenBy?: readonly string[];
  /** The difficulty of keeping it after taking damage. */
  saveAgainst?(damage: number): number;
}

/** A number that stays with a creature, also between fights. */
export interface Counter {
  readonly key: string;
  readonly name: string;
  readonly max: number;
  /** The names of its levels from 1 up. They are then the word for a creature's health. */
  readonly levels?: readonly string[];
  /** The level at which a creature is out of the fight. */
  readonly downAt?: number;
  /** Its value is due as damage in each of the creature's turns. */
  readonly hurtsEachRound?: boolean;
}

export interface DeathSaves {
  readonly dice: string;
  outcome(total: number, dice: readonly Die[]): VitalsChange;
}

/** What a ruleset brings to a fight. */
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
