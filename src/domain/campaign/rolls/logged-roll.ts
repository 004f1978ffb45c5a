import type { Actor, Audience } from '../../changes/audience.js';
import type { CampaignState } from '../../changes/campaign-state.js';
import type { Change } from '../../changes/change.js';
import { parseChange } from '../../changes/versions.js';
import { withoutSpent } from '../../rulesets/adjust.js';
import { controlsCharacter } from '../sheet/character-kind.js';
import { rollKind, type RollRecord } from './roll-kind.js';
import type { RollRequest, Visibility } from './roll-request.js';
import { strikeIdOf } from './strike-kind.js';

export interface LoggedRoll {
  readonly id: string;
  readonly author: string;
  readonly action: string;
  readonly audience: Audience;
  readonly visibility: Visibility;
  readonly record: RollRecord;
}

/** Returns `undefined` if the change is not a roll that this version can parse. */
export function loggedRollOf(change: Change): LoggedRoll | undefined {
  const { id, author, action, audience } = change;
  const read = parseChange(change, rollKind.types);
  if (!read.ok || read.value.type !== 'roll.made') return undefined;
  return {
    id,
    author,
    action,
    audience,
    visibility: audience === 'all' ? 'public' : 'private',
    record: read.value.payload,
  };
}

export function isStruck(state: CampaignState, roll: LoggedRoll): boolean {
  return state.get('strike', strikeIdOf(roll))?.struck ?? false;
}

/** A request to repeat a roll. Someone else's roll becomes the actor's, with the skill's name as label. */
export function repetitionOf(
  state: CampaignState,
  actor: Actor,
  { record, visibility }: LoggedRoll,
): RollRequest {
  const { character, skill } = record;
  const definition = withoutSpent(record.definition);
  if (character && controlsCharacter(actor, state.get('character', character.id)))
    return { definition, visibility, character, skill };
  return { definition: { ...definition, label: skill?.name ?? definition.label }, visibility };
}
