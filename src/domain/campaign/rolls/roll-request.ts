import type { RollRecipe } from '../../rulesets/ruleset.js';
import type { Character } from '../sheet/character-kind.js';
import type { RollRecord } from './roll-kind.js';

export type Visibility = 'public' | 'private';

/** What is to be rolled, by whom and for whom. */
export interface RollRequest extends Pick<RollRecord, 'character' | 'skill' | 'followUp' | 'save' | 'spent'> {
  readonly definition: RollRecipe;
  readonly visibility: Visibility;
  /** The GM's call that this roll answers for its character. */
  readonly callId?: string;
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
