import type { Formula } from '../../domain/campaign/sheet/formula.js';

export interface ImportedSkill {
  readonly name: string;
  readonly group: string | null;
  readonly formula: Formula;
  readonly favourite?: boolean;
  /** It is valid only under the house rule on negative modifiers. */
  readonly isNegative: boolean;
}

export interface ImportedCreature {
  /** Empty for a table that does not say whose skills it holds. */
  readonly name: string;
  readonly kind: 'character' | 'monster';
  /** A character of the GM's, of whom the players must not learn. */
  readonly isSecret?: boolean;
  readonly hp?: number;
  readonly currentHp?: number;
  readonly temporaryHp?: number;
  readonly hitDice?: string;
  readonly ac?: number;
  readonly initiativeBonus?: number;
  readonly skills: readonly ImportedSkill[];
  /** Those that come with defaults of their own. */
  readonly groups?: readonly ImportedSkill[];
}

export interface ImportedCombatant extends ImportedCreature {
  /** What this one is called, where that is not its creature's name. */
  readonly alias?: string;
  readonly initiative?: number;
  readonly hidden: boolean;
  readonly tags: readonly string[];
  /** What only the GM may read. */
  readonly notes?: string;
}

export interface ImportedEncounter {
  readonly name: string;
  readonly combatants: readonly ImportedCombatant[];
}

export const COLUMN_ROLES = {
  ignored: 'Not used',
  character: 'Character',
  group: 'Group',
  skill: 'Skill',
  roll: 'Roll',
  bonus: 'Bonus',
  rollType: 'Roll type',
  fumbleRange: 'Fumble range',
  wildDice: 'Wild dice',
  allowFumble: 'Allow fumbles',
  favourite: 'Favourite',
};

export type ColumnRole = keyof typeof COLUMN_ROLES;

export interface FoundColumn {
  readonly role: ColumnRole;
  /** Its heading, or else its first cell. */
  readonly title: string;
  readonly sample: string;
}

/** All that a file holds, before anything is made of it. */
export interface Imported {
  readonly format: string;
  readonly ruleset: string;
  readonly creatures: readonly ImportedCreature[];
  readonly encounters: readonly ImportedEncounter[];
  /** What could not be read, each with its place and cause. */
  readonly warnings: readonly string[];
  /** For a table: the guess that the person can correct. */
  readonly columns?: readonly FoundColumn[];
}

export interface ReadOptions {
  /** Without one, a table's is guessed from its rolls. */
  readonly ruleset?: string;
  readonly columns?: readonly ColumnRole[];
}

export function negativeSkillsIn({ creatures }: Imported): number {
  return creatures
    .flatMap(({ skills, groups = [] }) => [...skills, ...groups])
    .filter(({ isNegative }) => isNegative).length;
}
