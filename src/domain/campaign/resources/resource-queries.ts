import type { CampaignState } from '../../changes/campaign-state.js';
import { looseName } from '../../changes/names.js';
import type { Resource } from './resource-kind.js';

/** Rests and turns refill no more than this, so that one player cannot make the GM's taps slow. */
export const MAX_RESOURCES = 40;

export function resourcesOf(state: CampaignState, characterId: string): Resource[] {
  return state.list('resource').filter(({ character }) => character === characterId);
}

/** Finds a resource that the rules know by name, in the singular or the plural. */
export function resourceNamed(state: CampaignState, characterId: string, name: string): Resource | undefined {
  const singular = (text: string): string => looseName(text).replace(/s$/, '');
  return resourcesOf(state, characterId).find((each) => singular(each.name) === singular(name));
}
