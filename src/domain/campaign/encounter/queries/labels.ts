import type { CampaignState } from '../../../changes/campaign-state.js';
import { hiddenRows } from '../model/full-turn-order.js';
import type { Arrival, Layers } from '../model/layers.js';

/**
 * The display name of every past and present combatant, by id. Duplicate names are numbered in the order in
 * which they became public, with hidden combatants last, so that players never see a gap in the numbers.
 */
export function labelsOf(state: CampaignState, encounter: Layers): Map<string, string> {
  const entries: Arrival[] = [...encounter.arrivals, ...hiddenRows(encounter)];
  const idsByName = new Map<string, string[]>();
  for (const { id, name } of entries.filter(({ characterId }) => !characterId)) {
    const ids = idsByName.get(name) ?? [];
    if (!ids.includes(id)) idsByName.set(name, [...ids, id]);
  }
  return new Map(
    entries.map(({ id, name, characterId }) => {
      if (characterId) return [id, state.get('character', characterId)?.name ?? name];
      const ids = idsByName.get(name) as string[];
      return [id, ids.length > 1 ? `${name} ${ids.indexOf(id) + 1}` : name];
    }),
  );
}
