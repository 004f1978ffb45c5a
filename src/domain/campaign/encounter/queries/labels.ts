import type { CampaignState } from '../../../changes/campaign-state.js';
import type { Arrival, Layers } from '../model/layers.js';
import { hiddenRows } from '../model/whole-order.js';

/**
 * What everyone who is or was in a fight is called. Those who share a name are numbered as they
 * came into view, and the hidden after them, so the players' numbers never have a gap.
 */
export function labelsOf(state: CampaignState, encounter: Layers): Map<string, string> {
  const entries: Arrival[] = [...encounter.arrivals, ...hiddenRows(encounter)];
  const bearers = new Map<string, string[]>();
  for (const { id, name } of entries.filter(({ characterId }) => !characterId)) {
    const ids = bearers.get(name) ?? [];
    if (!ids.includes(id)) bearers.set(name, [...ids, id]);
  }
  return new Map(
    entries.map(({ id, name, characterId }) => {
      if (characterId) return [id, state.get('character', characterId)?.name ?? name];
      const ids = bearers.get(name) as string[];
      return [id, ids.length > 1 ? `${name} ${ids.indexOf(id) + 1}` : name];
    }),
  );
}
