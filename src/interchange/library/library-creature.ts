import type { CreatureInput } from '../../domain/campaign/bestiary/creature-commands.js';
import type { StatsInput } from '../../domain/campaign/sheet/stats-input.js';
import { sourceOf, type Source } from '../import/credit.js';
import { creatureInputOf, statsOf } from '../import/import-monster.js';
import { at, textAt } from '../import/readers/stat-blocks/json.js';
import { isOpen5e, readOpen5e } from '../import/readers/stat-blocks/open5e.js';

/** What a list shows of a creature of the library. */
export interface LibraryEntry extends StatsInput {
  /** Its source's id and its own key. */
  readonly id: string;
  readonly name: string;
  readonly type?: string;
  readonly challenge?: string;
  readonly source: Source;
}

export interface LibraryCreature {
  readonly entry: LibraryEntry;
  readonly input: CreatureInput;
}

export interface LibraryBatch {
  readonly creatures: readonly LibraryCreature[];
  readonly warnings: readonly string[];
}

/** Reads Open5e's creatures. `first` is the number of the first one, by which a warning names those without a name. */
export function readLibraryBatch(entries: readonly unknown[], first: number, known?: Source): LibraryBatch {
  const warnings: string[] = [];
  const creatures = entries.flatMap((each, index) => {
    const place = `Entry ${first + index}`;
    if (!isOpen5e(each) || at(each, 'hit_points') === null) {
      warnings.push(`${place}: It is not an Open5e creature with hit points, and was left out.`);
      return [];
    }
    return readOpen5e(each, place, warnings).map((creature): LibraryCreature => {
      const { name, statBlock: { type, challenge } = {} } = creature;
      const source = creature.source ?? known ?? sourceOf('', '', '');
      const id = `${source.id}/${textAt(each, 'key').slice(0, 200) || name}`;
      return {
        entry: { id, name, type, challenge, source, ...statsOf(creature) },
        input: creatureInputOf({ ...creature, source }),
      };
    });
  });
  return { creatures, warnings };
}
