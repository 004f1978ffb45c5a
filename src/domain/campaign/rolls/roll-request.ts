import type { RollKind } from '../../rulesets/play-rules.js';
import type { RollRecipe } from '../../rulesets/ruleset.js';
import type { Character } from '../sheet/character-kind.js';
import type { RollRecord } from './roll-kind.js';

export type Visibility = 'public' | 'private';

/** What the roller has chosen in a fight. `withChips` turns it into a roll's `aim` and modifiers. */
export interface Aiming {
  /** Combatant ids. A roll to hit has only the first. */
  readonly targets: readonly string[];
  /** By key: the chips of a target, or of a monster, that are switched otherwise than they start. */
  readonly chips?: Readonly<Record<string, boolean>>;
  /** What is known of a monster's action, which has no skill to look it up in. */
  readonly isNatural?: boolean;
  readonly hasDamage?: boolean;
}

/** What is to be rolled, by whom and for whom. */
export interface RollRequest extends Pick<
  RollRecord,
  'character' | 'skill' | 'followUp' | 'save' | 'spent' | 'aim' | 'resists'
> {
  readonly definition: RollRecipe;
  readonly visibility: Visibility;
  /** The GM's call that this roll answers for its character. */
  readonly callId?: string;
  /** Set where the roll has no skill to tell its kind, or is of another kind than its skill. */
  readonly kind?: RollKind;
  readonly aiming?: Aiming;
  /** A GM rolls it from a player's sheet, and nothing on the sheet or in the fight may change. */
  readonly isBlind?: boolean;
  /** The id of the character's or combatant's `DueSave` that this roll settles. */
  readonly dueSave?: string;
  /** How many of a monster's uses the roll spends, by their keys. */
  readonly uses?: Readonly<Record<string, number>>;
  readonly purpose?: 'initiative' | 'death-save';
  /** The id of the encounter that `purpose` applies to. Defaults to the current encounter. */
  readonly encounter?: string;
  /** For damage: the type of the roll's own dice, and then that of each modifier that has one. */
  readonly damageTypes?: readonly string[];
  /** The saved modifiers that last for this roll only. */
  readonly usedUp?: readonly string[];
}

export type RollSource = 'device' | 'server' | 'entered';

/** A GM-only character rolls privately by default, since a public roll would reveal the name. */
export function usualVisibility(character: Character | undefined): Visibility {
  return character?.audience === 'gm' ? 'private' : 'public';
}
