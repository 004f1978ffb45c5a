import type { CampaignState } from '../../changes/campaign-state.js';
import type { Command, CommandContext, Draft } from '../../changes/command.js';
import { succeeds } from '../../rulesets/adjust.js';
import type { Roll } from '../../rulesets/roll.js';
import type { Combatant } from '../../turn-order/encounter.js';
import { enterInitiative } from '../encounter/commands/initiative.js';
import { spendUses } from '../encounter/commands/uses.js';
import { settleSave } from '../encounter/commands/vitals.js';
import { fullTurnOrder, isPublic } from '../encounter/model/full-turn-order.js';
import { hasBegun, type CampaignEncounter } from '../encounter/model/layers.js';
import { currentEncounter } from '../encounter/queries/current-encounter.js';
import { placeInFight } from '../encounter/queries/situation.js';
import { isInitiativeSkill } from '../encounter/queries/stats.js';
import { callAnswerDrafts } from '../rolls/call-commands.js';
import { rollDraft, usageDrafts } from '../rolls/roll-draft.js';
import type { RollRecord } from '../rolls/roll-kind.js';
import type { RollRequest, RollSource } from '../rolls/roll-request.js';
import { rulesetOf } from '../roster/campaign-queries.js';
import { affectCharacter, settleOwnSave } from './own-state.js';

/** Drafts the roll first, then its effects as separate changes, since no fold reads the roll log. */
export function logRoll(request: RollRequest, roll: Roll, source: RollSource = 'device'): Command {
  return (context) => {
    const visibility = isRollerHidden(context, request) ? 'private' : request.visibility;
    const made = rollDraft(context, { ...request, visibility }, roll, source);
    if (context.isOutdated || request.isBlind) return [made];
    const before = request.followUp?.before;
    const answer = {
      total: roll.total + (before ?? 0),
      marks: roll.marks,
      source,
      raises: before !== undefined || undefined,
    };
    return [
      made,
      ...usageDrafts(context, request),
      ...callAnswerDrafts(context, request, made.audience, answer),
      ...encounterDrafts(context, request, roll),
      ...actionDrafts(context, request),
      ...dueSaveDrafts(context, request, roll),
    ];
  };
}

function actionDrafts(context: CommandContext, { uses, encounter, character }: RollRequest): Draft[] {
  return uses && encounter && character ? spendUses(encounter, character.id, uses)(context) : [];
}

function dueSaveDrafts(
  context: CommandContext,
  { dueSave, encounter, character, definition }: RollRequest,
  { total }: Roll,
): Draft[] {
  if (!dueSave || !character) return [];
  const outcome = succeeds(definition, total) ? 'kept' : 'lost';
  return (
    encounter
      ? settleSave(encounter, character.id, dueSave, outcome)
      : settleOwnSave(character.id, dueSave, outcome)
  )(context);
}

/** Whether the roller is a hidden combatant, whose rolls are private even when repeating a public roll. */
function isRollerHidden({ state, actor }: CommandContext, { character }: RollRequest): boolean {
  const encounter = actor.role === 'gm' && character && currentEncounter(state);
  const combatant = encounter && combatantOf(encounter, character.id);
  return !!combatant && !combatant.characterId && !isPublic(encounter, combatant.id);
}

/** Applies an initiative roll or a death save to the encounter, whichever screen it was rolled from. */
function encounterDrafts(
  context: CommandContext,
  { character, skill, purpose, followUp, encounter: id }: RollRequest,
  roll: Roll,
): Draft[] {
  const { state } = context;
  const outcome =
    purpose === 'death-save' && rulesetOf(state).fight.deathSaves?.outcome(roll.total, roll.dice);
  if (outcome && character) return affectCharacter(character.id, outcome)(context);
  const encounter = id ? state.get('encounter', id) : currentEncounter(state);
  if (!encounter || !character || !(purpose ?? skill)) return [];
  const combatant = combatantOf(encounter, character.id);
  if (!combatant) return [];
  if (followUp) {
    const { before } = followUp;
    const raisesInitiative =
      before !== undefined && before === combatant.initiative && isInitiative(state, { character, skill });
    return raisesInitiative ? enterInitiative(encounter.id, combatant.id, before + roll.total)(context) : [];
  }
  const drafts = (): Draft[] => enterInitiative(encounter.id, combatant.id, roll.total)(context);
  if (purpose === 'initiative') return drafts();
  if (
    !isInitiative(state, { character, skill }) ||
    lockedInitiative(state, { character, skill }) !== undefined
  )
    return [];
  return drafts().map((draft) =>
    draft.type === 'encounter.initiative-set'
      ? { ...draft, payload: { ...draft.payload, unlessBegun: true } }
      : draft,
  );
}

type Rolled = Pick<RollRecord, 'character' | 'skill'>;

/**
 * The existing initiative that rolling the sheet's initiative skill will not replace, if any. Once the round
 * has started, an accidental tap must not change the turn order.
 */
export function lockedInitiative(state: CampaignState, rolled: Rolled): number | undefined {
  if (!rolled.character || !isInitiative(state, rolled)) return undefined;
  const encounter = currentEncounter(state);
  if (!encounter || !hasBegun(encounter, fullTurnOrder(encounter))) return undefined;
  return combatantOf(encounter, rolled.character.id)?.initiative;
}

function isInitiative(state: CampaignState, { character, skill }: Rolled): boolean {
  return !!character && !!skill && isInitiativeSkill(state, character.id, skill.id);
}

function combatantOf(encounter: CampaignEncounter, character: string): Combatant | undefined {
  return placeInFight(encounter, character)?.combatant;
}
