import type { Roll } from '../../rulesets/roll.js';
import type { RollDefinition } from '../../rulesets/ruleset.js';
import { privateAudienceOf } from '../audience.js';
import { ROLL_LOG } from '../change.js';
import { existing, type Command } from '../command.js';
import type { Payload } from '../payloads.js';

export type Visibility = 'public' | 'private';

export interface RollContext {
  readonly visibility: Visibility;
  readonly characterId?: string;
  readonly skillId?: string;
}

/** A roll as it is kept. */
export type RollRecord = Payload<'roll.made'>;

export function rollRecordOf(definition: RollDefinition, roll: Roll, now: number): RollRecord {
  const { ruleset, expression, options, adjustments, label } = definition;
  return {
    ...roll,
    at: now,
    source: 'device',
    definition: { ruleset, expression, options, adjustments, label },
  };
}

/** Logs a roll with the names that its character and skill have now. */
export function logRoll(definition: RollDefinition, roll: Roll, context: RollContext): Command {
  return ({ state, actor, now }) => {
    const named = (kind: 'character' | 'skill', id?: string): RollRecord['skill'] =>
      id === undefined ? undefined : { id, name: existing(state, kind, id).name };
    const payload = {
      ...rollRecordOf(definition, roll, now),
      character: named('character', context.characterId),
      skill: named('skill', context.skillId),
    };
    const audience = context.visibility === 'public' ? 'all' : privateAudienceOf(actor);
    return [{ entity: ROLL_LOG, audience, type: 'roll.made', payload }];
  };
}
