import type { Actor } from '../../../changes/audience.js';
import type { CampaignState } from '../../../changes/campaign-state.js';
import { ok, type Result } from '../../../result.js';
import { chipsOf, type Chip } from '../../modifiers/chips.js';
import { completeRequest, scopedRollOf } from '../../rolls/complete-request.js';
import { MAX_TARGETS } from '../../rolls/roll-kind.js';
import type { RollRequest } from '../../rolls/roll-request.js';
import { fullTurnOrder, isPublic } from '../model/full-turn-order.js';
import { detailsOf, withoutSecrets, type CampaignEncounter } from '../model/layers.js';
import { currentEncounter } from './current-encounter.js';
import { labelsOf, nameForRoll } from './labels.js';
import { placeInFight, situationOf } from './situation.js';
import { makesCritical, monsterChipsOf, targetChipsOf, targetsAmong } from './target-chips.js';

/** `completeRequest` with the chips that the roller and its target have now, and with the roll's aim. */
export function withChips(state: CampaignState, actor: Actor, request: RollRequest): Result<RollRequest> {
  const id = request.character?.id;
  if (!id && !request.aiming) return ok(request);
  const whole = request.encounter ? state.get('encounter', request.encounter) : currentEncounter(state);
  const encounter = whole && (actor.role === 'gm' ? whole : withoutSecrets(whole));
  // In a fight, a secret NPC rolls under its combatant's id.
  const character = state.get(
    'character',
    (encounter && detailsOf(encounter, id ?? '').character) ?? id ?? '',
  );
  const place = character ? undefined : placeInFight(encounter, id ?? '');
  const own = character
    ? chipsOf(state, situationOf(state, character.id))
    : place && monsterChipsOf(state, place, request.aiming?.chips);
  const aimed = encounter && withAim(state, encounter, request);
  if (!own && !aimed) return ok(request);
  return completeRequest(
    state,
    actor,
    aimed?.request ?? request,
    [...(own ?? []), ...(aimed?.chips ?? [])],
    character,
  );
}

/** Only a roll to hit, of damage or with a save is aimed. A follow-up has the aim of the roll that it follows. */
function withAim(
  state: CampaignState,
  encounter: CampaignEncounter,
  request: RollRequest,
): { request: RollRequest; chips: Chip[] } | undefined {
  const { aiming, followUp, isBlind, character } = request;
  if (!aiming?.targets.length || followUp || isBlind) return undefined;
  const kind = scopedRollOf(state, request)?.kind ?? (character ? undefined : 'attack');
  const skill = state.get('skill', request.skill?.id ?? '');
  const isAttack = kind === 'attack';
  const save = request.save ?? skill?.save;
  if (!isAttack && kind !== 'damage' && !save) return undefined;
  const targets = targetsAmong(fullTurnOrder(encounter), aiming.targets).slice(0, isAttack ? 1 : MAX_TARGETS);
  if (targets.length === 0) return undefined;
  // A public roll would name a hidden target, and would have to leave out a monster's DC, which the proposal needs.
  const hasSecretSave = save && !isAttack && state.get('character', character?.id ?? '')?.audience !== 'all';
  const isSecret = hasSecretSave || targets.some(({ id }) => !isPublic(encounter, id));
  const visibility = isSecret ? 'private' : request.visibility;
  const seen = visibility === 'public' ? withoutSecrets(encounter) : encounter;
  const labels = labelsOf(state, seen);
  const chips = isAttack ? targetChipsOf(state, seen, aiming) : [];
  const aim = {
    encounter: encounter.id,
    step: encounter.step,
    targets: targets.map((target) => ({ id: target.id, name: nameForRoll(labels, target) })),
    isAttack,
    isCritical: chips.some(makesCritical) || undefined,
    hasNoDamage: !(aiming.hasDamage ?? (kind === 'damage' || skill?.damage)) || undefined,
    isNatural: aiming.isNatural,
  };
  return { request: { ...request, aim, visibility }, chips };
}
