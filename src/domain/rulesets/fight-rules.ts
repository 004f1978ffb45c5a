import type { Die } from '../dice/die.js';
import type { VitalsChange } from '../vitals.js';
import type { AttackRules } from './attack-rules.js';
import type { RuleModifier } from './play-rules.js';

export interface TargetChipRule {
  /** A modifier's value, or `crit` to make any hit a critical one. */
  readonly value: string;
  /** The case in which it applies. The app cannot see the table, so such a chip starts switched off. */
  readonly when?: string;
}

export interface Condition {
  readonly name: string;
  /** The duration counts the target's own turns, and applying the condition again extends it. */
  readonly stacks?: boolean;
  /** If set, the condition ends at 0 hit points or with any of these conditions, and is never held twice. */
  readonly brokenBy?: readonly string[];
  /** The saving throw to keep the condition after taking damage. Such a condition can hold other effects. */
  readonly saveToKeep?: { readonly ability: string; difficulty(damage: number, edition: string): number };
  /** The chips that an attack on a creature with this condition is offered. */
  readonly whenAttacked?: readonly TargetChipRule[];
  /** The abilities whose saves fail without a roll. */
  readonly failsSaves?: readonly string[];
  readonly modifier?: RuleModifier;
  /** The condition's modifier is left out while this counter gives one, since the two do not add up. */
  readonly yieldsTo?: string;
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
  /** The modifier that the counter gives at a value above 0. */
  readonly modifierAt?: (value: number, edition: string) => RuleModifier;
  /** At this level the modifier lasts only for the round in which the level was reached, and the next. */
  readonly briefLevel?: number;
  /** The owner chooses the value, so it has a button on the Roll tab and always changes rolls. */
  readonly isChoice?: boolean;
  /** The value is added to the shown defensive bonus. */
  readonly addsToDefence?: boolean;
  /** A long rest lowers the value by one. */
  readonly easedByRest?: boolean;
  /** The size of a step of the counter's buttons, if it is not 1. */
  readonly step?: number;
}

export interface DeathSaves {
  /** The condition that a character counts as having at 0 hit points. */
  readonly condition: string;
  readonly dice: string;
  outcome(total: number, dice: readonly Die[]): VitalsChange;
}

export interface EncounterRating {
  readonly experience: number;
  /** The experience that the difficulty goes by, where the number of creatures changes it. */
  readonly adjusted: number;
  readonly difficulty: string;
  /** The party's threshold or budget for each difficulty. */
  readonly steps: readonly { readonly name: string; readonly experience: number }[];
  /** How many creatures are left out for want of a challenge rating. */
  readonly unrated: number;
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
  readonly attacks: AttackRules;
  /** Whether a creature has a challenge rating or a level, and what that is called. */
  readonly challengeName?: string;
  /** Rates an encounter for a party. `undefined` stands for a creature without a challenge rating. */
  rateEncounter?(
    challenges: readonly (string | undefined)[],
    levels: readonly number[],
    edition: string,
  ): EncounterRating;
}
