import type { Die, DrawFace } from '../dice/die.js';
import type { Calculator } from '../dice/odds/chances.js';
import type { Distribution } from '../dice/odds/distribution.js';
import type { Outcome } from '../dice/outcome.js';
import type { Result } from '../result.js';
import type { FightRules } from './fight-rules.js';

export type Settings = Readonly<Record<string, number | boolean>>;

/** A checked roll, as plain data. */
export interface RollDefinition {
  /** Absent for plain dice notation. */
  readonly ruleset?: string;
  /** The canonical spelling, which is what is stored. */
  readonly expression: string;
  readonly summary: string;
  readonly rollType: string;
  readonly modifier: number;
  /** What the expression cannot carry, with every default filled in. */
  readonly options: Settings;
  /** What applies to this one roll only. */
  readonly adjustments?: Settings;
  /** Words that were typed after the dice. */
  readonly label?: string;
}

/** The part of a definition that is kept with a roll, and is enough to roll it again. */
export type RollRecipe = Pick<RollDefinition, 'ruleset' | 'expression' | 'options' | 'adjustments' | 'label'>;

/** A definition that is ready to roll. */
export interface Roller {
  readonly definition: RollDefinition;
  /** The keys of its ruleset's adjustments that mean something for this roll. */
  readonly adjustable: readonly string[];
  roll(draw: DrawFace, adjustments: Settings): Outcome;
  odds(calculator: Calculator, adjustments: Settings): Distribution;
}

interface LabelledField {
  readonly key: string;
  readonly label: string;
  readonly help?: string;
  /** Something that a player pays for, which a repeated roll must not spend again. */
  readonly isSpent?: boolean;
  /** The roll types that have this field. Without a list, all do. */
  readonly rollTypes?: readonly string[];
}

/** One input of a form. `initial` is what a form starts with, and a number without one may stay empty. */
export type Field =
  | (LabelledField & { readonly kind: 'switch'; readonly initial: boolean })
  | (LabelledField & {
      readonly kind: 'integer';
      readonly initial?: number;
      readonly min: number;
      readonly max: number;
    });

export interface RollType {
  readonly id: string;
  readonly name: string;
  /** Its dice, without a modifier. */
  readonly dice: string;
}

/** Skill names by group. */
export type StarterSheet = Readonly<Record<string, readonly string[]>>;

/** All that screens, schemas and the server know about a game. */
export interface Ruleset {
  readonly id: string;
  readonly name: string;
  readonly tagline: string;
  readonly rollTypes: readonly RollType[];
  /** One sentence on how to write an expression. */
  readonly help: string;
  readonly examples: readonly string[];
  /** What a skill starts as, and what is rolled by someone who lacks the skill. */
  readonly plainRoll: string;
  /** Whether a bare number means the plain roll with that modifier. */
  readonly takesBareBonus: boolean;
  readonly starterSheet: StarterSheet;
  readonly fight: FightRules;
  /** Target numbers to offer. */
  readonly usualTargets: readonly number[];
  /** Dice for the tray's buttons. */
  readonly trayDice: readonly string[];
  readonly options: readonly Field[];
  readonly adjustments: readonly Field[];
  /** Whether a saved skill may have a negative modifier without the house rule. */
  readonly negativeModifiers: boolean;
  /** Reads a skill's expression. Options arrive unchecked, but only under this ruleset's keys. */
  read(expression: string, options: Readonly<Record<string, unknown>>): Result<Roller>;
  /** Reads the tray, which takes the whole notation and follows the ruleset where the two meet. */
  readTray(text: string): Result<Roller>;
  describeDie(die: Die): string;
  /** The ruleset's word for a target number, if it has such words. */
  nameTarget?(target: number): string;
}

export const MAX_MODIFIER = 1000;

export function isIntegerBetween(value: unknown, min: number, max: number): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max;
}
