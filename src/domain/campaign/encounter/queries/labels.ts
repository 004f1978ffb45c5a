import type { CampaignState } from '../../../changes/campaign-state.js';
import { MAX_NAME_LENGTH } from '../../../changes/fields.js';
import type { Combatant } from '../../../turn-order/encounter.js';
import { hiddenRows } from '../model/full-turn-order.js';
import type { Arrival, Layers, Numbered } from '../model/layers.js';

/** A combatant's present name, and its number among all who have had that name. */
export interface Numbering extends Numbered {
  readonly isShared: boolean;
}

/**
 * The number of every past and present monster, by id. A GM's numbers are fixed when a monster is added. Players
 * get those numbers only once that leaves no gap for a hidden monster, and until then count in order of arrival.
 */
export function numbersOf(encounter: Layers): Map<string, Numbering> {
  const { secret, arrivals, numbers = {} } = encounter;
  const fixed = new Map(
    secret
      ? Object.entries(secret.details).flatMap(([id, { numbered }]) =>
          numbered ? [[id, numbered] as const] : [],
        )
      : Object.entries(numbers),
  );
  const present: Arrival[] = [...arrivals, ...hiddenRows(encounter)].filter(
    ({ characterId }) => !characterId,
  );
  const known = new Set(present.map(({ id }) => id));
  const removed = secret ? [...fixed].flatMap(([id, { name }]) => (known.has(id) ? [] : { id, name })) : [];
  const entries = [...present, ...removed];
  const idsByName = new Map<string, Set<string>>();
  for (const { id, name } of entries) idsByName.set(name, (idsByName.get(name) ?? new Set<string>()).add(id));
  const byName = new Map([...idsByName].map(([name, ids]) => [name, numbered(name, [...ids], fixed)]));
  return new Map(
    entries.map(({ id, name }) => {
      const all = byName.get(name) as Map<string, number>;
      const number = all.get(id) as number;
      return [id, { name, number, isShared: all.size > 1 || number > 1 }];
    }),
  );
}

/** Of two monsters that got one number on different devices, the one with the lower id keeps it. */
function numbered(
  name: string,
  ids: readonly string[],
  fixed: ReadonlyMap<string, Numbered>,
): Map<string, number> {
  const [numbers, taken] = [new Map<string, number>(), new Set<number>()];
  const give = (id: string, number: number): unknown => numbers.set(id, number) && taken.add(number);
  const claimants = ids.filter((id) => fixed.get(id)?.name === name).sort();
  for (const id of claimants) {
    const { number } = fixed.get(id) as Numbered;
    if (!taken.has(number)) give(id, number);
  }
  let free = 1;
  for (const id of new Set([...claimants, ...ids])) {
    while (taken.has(free)) free++;
    if (!numbers.has(id)) give(id, free);
  }
  return numbers;
}

/** The display name of every past and present combatant, by id. */
export function labelsOf(state: CampaignState, encounter: Layers): Map<string, string> {
  const labels = new Map<string, string>();
  for (const [id, { name, number, isShared }] of numbersOf(encounter))
    labels.set(id, isShared ? `${name} ${number}` : name);
  for (const { id, name, characterId } of [...encounter.arrivals, ...hiddenRows(encounter)])
    if (characterId) labels.set(id, state.get('character', characterId)?.name ?? name);
  return labels;
}

/** A name in a roll has a limit, which a number can push a long name over. */
export function nameForRoll(labels: ReadonlyMap<string, string>, { id, name }: Combatant): string {
  const label = labels.get(id) as string;
  return label.length > MAX_NAME_LENGTH ? name : label;
}
