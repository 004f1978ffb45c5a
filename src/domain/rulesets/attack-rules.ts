export interface TypedDamage {
  /** Empty if it is not known. */
  readonly type: string;
  readonly amount: number;
}

export interface DamageResistance {
  readonly type: string;
  readonly effect: 'resistant' | 'immune' | 'vulnerable';
  readonly when?: string;
}

/** All that is known of one attack on one target. */
export interface AttackFacts {
  /** Absent if there is no roll to hit, as with a breath weapon. */
  readonly toHit?: { readonly total: number; readonly marks: readonly string[] };
  readonly isCritical: boolean;
  /** Absent until the damage has been rolled. */
  readonly damage?: readonly TypedDamage[];
  readonly save?: {
    readonly ability: string;
    readonly difficulty: number;
    readonly onSuccess: 'half' | 'none';
  };
  /** The total of the target's save or resistance roll, once it has been made. */
  readonly resisted?: number;
  /** The condition that makes the target fail the save without a roll. */
  readonly failsFor?: string;
  readonly defence: string;
  readonly resistances: readonly DamageResistance[];
  readonly woundLevel: number;
  /** What the GM has set the outcome's switches to, by key. */
  readonly choices: Readonly<Record<string, boolean>>;
}

/** Something that the GM can decide otherwise than the app proposes. */
export interface OutcomeSwitch {
  readonly key: string;
  readonly label: string;
  readonly on: boolean;
  /** It is decided so often that it is shown beside the proposal, and not only under *Change*. */
  readonly isShown?: boolean;
}

export interface Harm {
  readonly damage?: number;
  readonly isCritical?: boolean;
  /** The level of a wound, before it is added to the present one. */
  readonly wound?: number;
}

export interface AttackOutcome {
  /** What happens, to follow the attack's name: "hits (18 against AC 15): 22 slashing". */
  readonly text: string;
  /** `table` means that the GM looks the result up, and enters it in the ruleset's `criticalForm`. */
  readonly state: 'ready' | 'miss' | 'needs-damage' | 'needs-roll' | 'table';
  readonly harm?: Harm;
  readonly hasFailedSave?: boolean;
  readonly switches: readonly OutcomeSwitch[];
}

/** One number of a form that deals several harms at once. Without a counter or condition, it is damage. */
export interface CriticalField {
  readonly label: string;
  readonly counter?: string;
  /** The number is how many rounds this condition lasts. */
  readonly condition?: string;
  /** The label of the field whose number this one starts with when it is chosen. */
  readonly startsAs?: string;
}

/** How a ruleset turns an attack on a target into a proposal. */
export interface AttackRules {
  readonly judge: (facts: AttackFacts) => AttackOutcome;
  /** The roll that a target makes against damage, and the attributes that stand in for it, if there is one. */
  readonly soak?: { readonly name: string; readonly attributes: readonly string[] };
  readonly criticalForm?: readonly CriticalField[];
  readonly hasAverageDamage?: boolean;
  /** The size of a step of the GM's bonus or penalty for one roll. */
  readonly bonusStep: number;
}

export function totalOf(damage: readonly TypedDamage[]): number {
  return damage.reduce((sum, { amount }) => sum + amount, 0);
}

/** Judges a roll against the first number in the defence. Without one the roll hits, unless the GM says otherwise. */
export function judgeHit(
  { toHit, defence, choices }: AttackFacts,
  defenceName: string,
  byRule?: boolean,
): { hits: boolean; figures: string; switches: OutcomeSwitch[] } {
  if (!toHit) return { hits: true, figures: '', switches: [] };
  const [needed] = /\d+/.exec(defence) ?? [];
  const hits = choices['hit'] ?? byRule ?? (needed === undefined || toHit.total >= Number(needed));
  const figures = needed
    ? `${toHit.total} against ${defenceName} ${needed}`
    : `${toHit.total}, ${defenceName} not known`;
  return { hits, figures, switches: [{ key: 'hit', label: 'Hits', on: hits }] };
}
