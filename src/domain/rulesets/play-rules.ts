/** What a roll is for, which decides the modifiers that apply to it. */
export const ROLL_KINDS = ['check', 'attack', 'save', 'initiative', 'damage', 'healing', 'other'] as const;

export type RollKind = (typeof ROLL_KINDS)[number];

/** The kinds that a modifier applies to unless it names its own. */
export const TESTS: readonly RollKind[] = ['check', 'attack', 'save', 'initiative'];

/** A modifier that the rules give. */
export interface RuleModifier {
  readonly value: string;
  readonly kinds: readonly RollKind[];
  /** It also applies to the saves whose name matches. */
  readonly saves?: RegExp;
}

export interface Refill {
  readonly when: 'turn' | 'short-rest' | 'long-rest' | 'recharge';
  readonly amount: 'all' | 'half' | number;
  /** For a recharge: the lowest face of a d6 that succeeds. */
  readonly from?: number;
}

export interface UsualResource {
  readonly name: string;
  readonly refills: readonly Refill[];
}

/** What is known of a skill when its kind is inferred. */
export interface SkillClues {
  readonly name: string;
  readonly group: string;
  readonly rollType: string;
  readonly isTest: boolean;
}

/** A ruleset's rules for modifiers, attacks, resources and making a sheet. */
export interface PlayRules {
  /** The first is the edition of a campaign that has not chosen one. */
  readonly editions: readonly string[];
  /** The kinds of roll that the ruleset has, with its words for them. */
  readonly kindNames: Readonly<Partial<Record<RollKind, string>>>;
  /** A kind whose modifiers also apply to another, as those of checks do to initiative in 5e. */
  readonly countsAs?: Readonly<Partial<Record<RollKind, RollKind>>>;
  inferKind(clues: SkillClues): RollKind;
  /** One sentence on how to write a modifier's value. */
  readonly modifierHelp: string;
  /** Modifiers that the form offers. An effect with one of these names brings its modifier along. */
  readonly usualModifiers: readonly (RuleModifier & { readonly name: string })[];
  usualResources(edition: string): readonly UsualResource[];
  /** What the roll that follows a hit is called. */
  readonly damageName: string;
  readonly damageTypes: readonly string[];
  /** The abilities that a skill can force a save with. Empty if the ruleset has no such saves. */
  readonly saveAbilities: readonly string[];
  /** A resource that buys these dice after a roll has been seen. They are added to its total. */
  readonly boost?: { readonly resource: string; readonly shortLabel: string; readonly dice: string };
  /** Each action in a round beyond the first gives this modifier once more. */
  extraActions?(count: number): RuleModifier;
  /** Whether a long rest restores all hit points. */
  readonly longRestHeals: boolean;
  /** What a sheet's numbers come from: ability scores, an attribute for each group, or only the list itself. */
  readonly sheetBasis: 'scores' | 'attributes' | 'list';
}
