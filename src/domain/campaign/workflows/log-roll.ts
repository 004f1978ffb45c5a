import type { Combatant } from '../../turn-order/encounter.js';
import type { Roll } from '../../rulesets/roll.js';
import type { RollRecipe } from '../../rulesets/ruleset.js';
import { privateAudienceOf, type Audience } from '../../changes/audience.js';
import { currentCall } from '../rolls/call-queries.js';
import type { CampaignState } from '../../changes/campaign-state.js';
import { existing, type Command, type Draft, type CommandContext } from '../../changes/command.js';
import type { CampaignEncounter, Character } from '../../changes/entity.js';
import { detailsOf } from '../encounter/model/layers.js';
import { initiativeSkillOf } from '../encounter/queries/stats.js';
import { isPublic, wholeOrder } from '../encounter/model/whole-order.js';
import { strikeIdOf } from '../../changes/hash.js';
import type { LoggedRoll } from '../rolls/logged-roll.js';
import type { Payload } from '../payloads.js';
import { currentEncounter, rulesetOf } from '../sheet/queries.js';
import { enterInitiative } from '../encounter/commands/initiative.js';
import { rollDraft } from '../rolls/roll-draft.js';
import { affect } from '../encounter/commands/vitals.js';

export type Visibility = 'public' | 'private';

/** A roll as it is kept. */
export type RollRecord = Payload<'roll.made'>;

/** What is to be rolled, by whom and for whom. */
export interface RollRequest extends Pick<RollRecord, 'character' | 'skill'> {
  readonly definition: RollRecipe;
  readonly visibility: Visibility;
  /** The GM's call that this roll answers for its character. */
  readonly callId?: string;
  readonly purpose?: 'initiative' | 'death-save';
  /** The encounter that the purpose concerns, where it is not the one on the table. */
  readonly encounter?: string;
}

export type RollSource = 'device' | 'server' | 'entered';

/** A public roll would give a secret NPC's name away. */
export function usualVisibility(character: Character | undefined): Visibility {
  return character?.audience === 'gm' ? 'private' : 'public';
}

/** The roll is the first change. No fold reads rolls, so whatever follows from one is a change of its own. */
export function logRoll(request: RollRequest, roll: Roll, source: RollSource = 'device'): Command {
  return (context) => {
    const visibility = isByHidden(context, request) ? 'private' : request.visibility;
    const made = rollDraft(context, { ...request, visibility }, roll, source);
    const answer = { total: roll.total, marks: roll.marks, source };
    return [
      made,
      ...answerToCall(context, request, made.audience, answer),
      ...encounterDrafts(context, request, roll),
    ];
  };
}

/** A hidden combatant rolls privately from every screen, also when an earlier public roll is repeated. */
function isByHidden({ state, actor }: CommandContext, { character }: RollRequest): boolean {
  const encounter = actor.role === 'gm' && character && currentEncounter(state);
  const combatant = encounter && combatantOf(encounter, character.id);
  return !!combatant && !combatant.characterId && !isPublic(encounter, combatant.id);
}

function answerToCall(
  { state, actor }: CommandContext,
  { callId, character }: RollRequest,
  audience: Audience,
  answer: Omit<Payload<'call.answered'>, 'character'>,
): Draft[] {
  if (!callId || !character) return [];
  // When the GM answers privately for a player, that player must learn that the call is answered.
  const owner = state.get('member', existing(state, 'character', character.id).owner) ?? actor;
  return [
    {
      entity: callId,
      audience: audience === 'all' ? audience : privateAudienceOf(owner),
      type: 'call.answered',
      payload: { ...answer, character: character.id },
    },
  ];
}

/** An initiative lands in the order, from whichever screen it was rolled, and a death save is tallied. */
function encounterDrafts(
  context: CommandContext,
  { character, skill, purpose, encounter: id }: RollRequest,
  roll: Roll,
): Draft[] {
  const { state } = context;
  const encounter = id ? state.get('encounter', id) : currentEncounter(state);
  if (!encounter || !character || !(purpose ?? skill)) return [];
  const combatant = combatantOf(encounter, character.id);
  if (!combatant) return [];
  const outcome =
    purpose === 'death-save' && rulesetOf(state).fight.deathSaves?.outcome(roll.total, roll.dice);
  if (outcome) return affect(encounter.id, new Map([[combatant.id, outcome]]))(context);
  const lands =
    purpose === 'initiative' ||
    (isInitiative(state, { character, skill }) &&
      standingInitiative(state, { character, skill }) === undefined);
  return lands ? enterInitiative(encounter.id, combatant.id, roll.total)(context) : [];
}

type Rolled = Pick<RollRecord, 'character' | 'skill'>;

/**
 * The initiative that a roll of the sheet's initiative skill leaves alone. Once turns are being taken, a
 * stray tap must not reorder them.
 */
export function standingInitiative(state: CampaignState, rolled: Rolled): number | undefined {
  const encounter = currentEncounter(state);
  if (!encounter || !rolled.character || wholeOrder(encounter).phase === 'setup') return undefined;
  return isInitiative(state, rolled) ? combatantOf(encounter, rolled.character.id)?.initiative : undefined;
}

function isInitiative(state: CampaignState, { character, skill }: Rolled): boolean {
  return !!character && !!skill && skill.id === initiativeSkillOf(state, character.id)?.id;
}

function combatantOf(encounter: CampaignEncounter, character: string): Combatant | undefined {
  return wholeOrder(encounter).combatants.find(
    ({ id }) => id === character || detailsOf(encounter, id).character === character,
  );
}

/** A roll is never edited or erased. Striking it out marks it, and reopens a call that it answered. */
export function strikeRoll(roll: LoggedRoll, struck: boolean): Command {
  return ({ state }) => {
    const { id, author, action, audience } = roll;
    const drafts: Draft[] = [
      {
        entity: strikeIdOf(roll),
        audience,
        type: 'strike.set',
        payload: { roll: id, roller: author, struck },
      },
    ];
    const call = currentCall(state);
    const answer = call?.answers.find((each) => each.action === action);
    if (call && answer && struck)
      drafts.push({
        entity: call.id,
        audience: answer.audience,
        type: 'call.retracted',
        payload: { action, author },
      });
    return drafts;
  };
}
