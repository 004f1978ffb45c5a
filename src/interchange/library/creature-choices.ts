import type { Creature } from '../../domain/campaign/bestiary/creature-kind.js';
import { CreatureSearch } from '../../domain/campaign/bestiary/creature-search.js';
import { editionOf, rulesetOf } from '../../domain/campaign/roster/campaign-queries.js';
import type { CampaignState } from '../../domain/changes/campaign-state.js';
import type { LibraryEntry } from './library-creature.js';
import { copiesIn } from './use-creature.js';

/** A creature of the bestiary, or one that is only in the library so far. */
export type CreatureChoice = Creature | LibraryEntry;

export function isInLibrary(choice: CreatureChoice): choice is LibraryEntry {
  return 'source' in choice;
}

/** The library holds 5e statistics, which fit no other ruleset. */
export function fitsLibrary(state: CampaignState): boolean {
  return rulesetOf(state).id === 'dnd5e';
}

/** Of several creatures with one name, the bestiary's comes first, and then that of the campaign's edition. */
export function searchOver(
  state: CampaignState,
  library: readonly LibraryEntry[],
): CreatureSearch<CreatureChoice> {
  const [copyOf, edition] = [copiesIn(state), editionOf(state)];
  const unused = fitsLibrary(state) ? library.filter((entry) => !copyOf(entry)) : [];
  return new CreatureSearch<CreatureChoice>([
    ...state.list('creature'),
    ...unused.filter(({ source }) => source.label === edition),
    ...unused.filter(({ source }) => source.label !== edition),
  ]);
}

/** The credit that must be shown with a creature. That of a copy is the line of its notes that names a licence. */
export function creditOf(choice: CreatureChoice): string | undefined {
  if (isInLibrary(choice)) return choice.source.credit;
  return choice.notes.split('\n').find((line) => line.startsWith('From ') && line.includes('CC BY'));
}
