import type { Actor } from '../../../changes/audience.js';
import type { CampaignState } from '../../../changes/campaign-state.js';
import { ok, type Result } from '../../../result.js';
import { chipsOf } from '../../modifiers/chips.js';
import { completeRequest } from '../../rolls/complete-request.js';
import type { RollRequest } from '../../rolls/roll-request.js';
import { currentEncounter } from './current-encounter.js';
import { situationOf } from './situation.js';
import { detailsOf } from '../model/layers.js';

/** `completeRequest` with the chips that the roll's character has now. */
export function withChips(state: CampaignState, actor: Actor, request: RollRequest): Result<RollRequest> {
  const id = request.character?.id ?? '';
  const character =
    id && (state.get('character', id) ?? state.get('character', secretCharacterOf(state, request, id) ?? ''));
  if (!character) return ok(request);
  return completeRequest(state, actor, request, chipsOf(state, situationOf(state, character.id)), character);
}

/** In a fight, a secret NPC rolls under its combatant's id. */
function secretCharacterOf(
  state: CampaignState,
  request: RollRequest,
  combatant: string,
): string | undefined {
  const encounter = request.encounter ? state.get('encounter', request.encounter) : currentEncounter(state);
  return encounter && detailsOf(encounter, combatant).character;
}
