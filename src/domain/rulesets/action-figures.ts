export interface PrintedDamage {
  readonly expression: string;
  readonly type: string;
}

export interface PrintedExtra extends PrintedDamage {
  readonly name: string;
  readonly replaces?: boolean;
}

/** What can be rolled of a creature's printed action. Nothing here has been validated yet. */
export interface ActionFigures {
  readonly roll?: string;
  readonly damage?: PrintedDamage[];
  readonly extras?: PrintedExtra[];
  readonly save?: { ability: string; difficulty: number; onSuccess: 'half' | 'none' };
  readonly saveDamage?: PrintedDamage[];
}

/** How a ruleset's books print a creature's action. */
export interface ActionGrammar {
  /** Reads one line with single spaces and plain minus signs. Gives nothing where the line is unclear. */
  read(text: string): ActionFigures | undefined;
  /** Whether a trait can be rolled. Where a trait is printed just as an attack is, it cannot. */
  readonly readsTraits: boolean;
  /** The name of an action whose line gives it after the figures. */
  trailingName?(text: string): string | undefined;
}
