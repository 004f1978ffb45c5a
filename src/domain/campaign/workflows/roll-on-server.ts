import type { CampaignState } from '../../changes/campaign-state.js';
import { existing, type Command, type CommandContext } from '../../changes/command.js';
import { ResultError, unwrap } from '../../result.js';
import { adjustRoll } from '../../rulesets/adjust.js';
import { parseDice } from '../../rulesets/define.js';
import { withModifiers } from '../../rulesets/modifiers.js';
import { rollWithFaces } from '../../rulesets/real-dice.js';
import { rollWith } from '../../rulesets/roll.js';
import type { RollModifier, Settings } from '../../rulesets/ruleset.js';
import { combatantNotFound } from '../../turn-order/encounter.js';
import { fullTurnOrder } from '../encounter/model/full-turn-order.js';
import { currentEncounter } from '../encounter/queries/current-encounter.js';
import { targetsAmong } from '../encounter/queries/target-chips.js';
import { withChips } from '../encounter/queries/with-chips.js';
import { linkToCurrentCall } from '../rolls/call-queries.js';
import { boostRequest, damageRequest } from '../rolls/follow-up.js';
import type { LoggedRoll } from '../rolls/logged-roll.js';
import { usualVisibility, type Aiming, type RollRequest, type Visibility } from '../rolls/roll-request.js';
import { readFormula } from '../sheet/formula.js';
import { logRoll } from './log-roll.js';

/** A roll requested through the HTTP API: a skill, or else an expression. */
export interface RollInput {
  readonly skillId?: string;
  readonly expression?: string;
  readonly characterId?: string;
  /** A combatant in the current encounter. A GM's device then proposes the outcome. */
  readonly targetId?: string;
  readonly visibility?: Visibility;
  readonly adjustments?: Settings;
  /** Modifiers for this roll alone, beside the character's own. */
  readonly modifiers?: readonly RollModifier[];
  /** In place of a skill or expression: the damage of a hit, or a point spent on a roll. */
  readonly followUp?: {
    readonly roll: LoggedRoll;
    readonly kind: 'damage' | 'point';
    readonly extras?: readonly string[];
  };
  /** The faces of physical dice, in the order in which they were rolled. */
  readonly faces?: readonly number[];
}

export function rollOnServer({ faces, ...input }: RollInput): Command {
  return (context) => {
    const { state, actor } = context;
    const plain = input.followUp
      ? followUpOf(context, input.followUp)
      : linkToCurrentCall(state, actor, requestOf(state, input));
    const adjusted = unwrap(
      adjustRoll(plain.definition, { ...plain.definition.adjustments, ...input.adjustments }),
    );
    const definition = unwrap(withModifiers(adjusted, input.modifiers ?? []));
    const request = unwrap(
      withChips(state, actor, { ...plain, definition, aiming: aimingAt(context, input.targetId) }),
    );
    return faces
      ? logRoll(request, unwrap(rollWithFaces(request.definition, faces)), 'entered')(context)
      : logRoll(request, rollWith(request.definition, context.random), 'server')(context);
  };
}

/** A player gets the same error for a hidden combatant as for one that does not exist. */
function aimingAt({ state, actor }: CommandContext, target: string | undefined): Aiming | undefined {
  if (target === undefined) return undefined;
  const encounter = currentEncounter(state);
  const order = encounter && (actor.role === 'gm' ? fullTurnOrder(encounter) : encounter.order);
  if (!order || targetsAmong(order, [target]).length === 0) throw new ResultError(combatantNotFound());
  return { targets: [target] };
}

function followUpOf(
  { state, actor }: CommandContext,
  { roll, kind, extras = [] }: NonNullable<RollInput['followUp']>,
): RollRequest {
  return unwrap(
    kind === 'damage' ? damageRequest(state, actor, roll, extras) : boostRequest(state, actor, roll),
  );
}

function requestOf(state: CampaignState, input: RollInput): RollRequest {
  const campaign = existing(state, 'campaign', state.id);
  const skill = input.skillId === undefined ? undefined : existing(state, 'skill', input.skillId);
  const characterId = skill?.character ?? input.characterId;
  const character = characterId === undefined ? undefined : existing(state, 'character', characterId);
  const dice = skill
    ? readFormula(campaign, skill.formula)
    : parseDice(input.expression ?? '', campaign.ruleset);
  return {
    definition: unwrap(dice),
    skill,
    character,
    visibility: input.visibility ?? usualVisibility(character),
  };
}
