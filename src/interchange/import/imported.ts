import type { Formula } from '../../domain/campaign/sheet/formula.js';

export interface ImportedSkill {
  readonly name: string;
  readonly group: string | null;
  readonly formula: Formula;
  readonly favourite?: boolean;
  /** Whether the skill needs the house rule that allows negative modifiers. */
  readonly isNegative: boolean;
}

export interface ImportedCreature {
  /** Empty for a table that does not say whose skills it holds. */
  readonly name: string;
  readonly kind: 'character' | 'monster';
  /** Whether this is an NPC that only GMs may see. */
  readonly isSecret?: boolean;
  readonly hp?: number;
  readonly currentHp?: number;
  readonly temporaryHp?: number;
  readonly hitDice?: string;
  readonly ac?: number;
  readonly initiativeBonus?: number;
  readonly skills: readonly ImportedSkill[];
  /** The skill groups that have a default roll of their own. */
  readonly groups?: readonly ImportedSkill[];
}

export interface ImportedCombatant extends ImportedCreature {
  /** The combatant's name, if it differs from its creature's. */
  readonly alias?: string;
  readonly initiative?: number;
  readonly hidden: boolean;
  readonly tags: readonly string[];
  /** Notes that only GMs may read. */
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

export interface ImportedColumn {
  readonly role: ColumnRole;
  /** The column's heading, or empty if it has none. */
  readonly title: string;
  readonly sample: string;
}

/** The parsed contents of a file, before any of it is imported. */
export interface Imported {
  readonly format: string;
  readonly ruleset: string;
  readonly creatures: readonly ImportedCreature[];
  readonly encounters: readonly ImportedEncounter[];
  /** What could not be read, each with its place and cause. */
  readonly warnings: readonly string[];
  /** For a table: the guessed role of each column, which the user can correct. */
  readonly columns?: readonly ImportedColumn[];
}

export interface ReadOptions {
  /** If absent, a table's ruleset is guessed from its rolls. */
  readonly ruleset?: string;
  readonly columns?: readonly ColumnRole[];
}

export function negativeSkillsIn({ creatures }: Imported): number {
  return creatures
    .flatMap(({ skills, groups = [] }) => [...skills, ...groups])
    .filter(({ isNegative }) => isNegative).length;
}
