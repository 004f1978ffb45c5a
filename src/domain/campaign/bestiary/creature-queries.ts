import type { CampaignState } from '../../changes/campaign-state.js';
import { withWords } from '../../changes/names.js';
import type { Creature } from './creature-kind.js';

export function searchBestiary(state: CampaignState, search: string): Creature[] {
  return withWords(state.list('creature'), search).sort((a, b) => a.name.localeCompare(b.name));
}
