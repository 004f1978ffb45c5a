import type { CampaignState } from '../../changes/campaign-state.js';
import { existing, type Command } from '../../changes/command.js';
import { unwrap } from '../../result.js';
import { adjustRoll } from '../../rulesets/adjust.js';
import { parseDice } from '../../rulesets/define.js';
import { rollWithFaces } from '../../rulesets/real-dice.js';
import { rollWith } from '../../rulesets/roll.js';
import type { Settings } from '../../rulesets/ruleset.js';
import { linkToCurrentCall } from '../rolls/call-queries.js';
import { usualVisibility, type RollRequest, type Visibility } from '../rolls/roll-request.js';
import { readFormula } from '../sheet/formula.js';
import { logRoll } from './log-roll.js';

/** A roll requested through the HTTP API: a skill, or else an expression. */
export interface RollInput {
  readonly skillId?: string;
  readonly expression?: string;
  readonly characterId?: string;
  readonly visibility?: Visibility;
  readonly adjustments?: Settings;
  /** The faces of physical dice, in the order in which they were rolled. */
  readonly faces?: readonly number[];
}

export function rollOnServer({ faces, ...input }: RollInput): Command {
  return (context) => {
    const request = linkToCurrentCall(context.state, context.actor, requestOf(context.state, input));
    return faces
      ? logRoll(request, unwrap(rollWithFaces(request.definition, faces)), 'entered')(context)
      : logRoll(request, rollWith(request.definition, context.random), 'server')(context);
  };
}

function requestOf(state: CampaignState, input: RollInput): RollRequest {
  const campaign = existing(state, 'campaign', state.id);
  const skill = input.skillId === undefined ? undefined : existing(state, 'skill', input.skillId);
  const characterId = skill?.character ?? input.characterId;
  const character = characterId === undefined ? undefined : existing(state, 'character', characterId);
  const dice = skill
    ? readFormula(campaign, skill.formula)
    : parseDice(input.expression ?? '', campaign.ruleset);
  const definition = unwrap(adjustRoll(unwrap(dice), input.adjustments ?? {}));
  return { definition, skill, character, visibility: input.visibility ?? usualVisibility(character) };
}
