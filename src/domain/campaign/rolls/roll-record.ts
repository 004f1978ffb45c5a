import type { Roll } from '../../rulesets/roll.js';
import type { RollRecipe } from '../../rulesets/ruleset.js';
import type { RollRecord } from './roll-kind.js';
import type { RollSource } from './roll-request.js';

export function rollRecordOf(
  definition: RollRecipe,
  roll: Roll,
  now: number,
  source: RollSource = 'device',
): RollRecord {
  const { ruleset, expression, options, adjustments, label } = definition;
  return { ...roll, at: now, source, definition: { ruleset, expression, options, adjustments, label } };
}
