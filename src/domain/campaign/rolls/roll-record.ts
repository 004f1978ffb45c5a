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
  const { total, breakdown, dice, marks } = roll;
  const modifiers = definition.modifiers?.slice();
  return {
    total,
    breakdown,
    dice,
    marks,
    at: now,
    source,
    definition: { ruleset, expression, options, adjustments, modifiers, label },
  };
}

/** A roll's total together with the roll that it adds to, if any. */
export function jointTotalOf({ total, followUp }: Pick<RollRecord, 'total' | 'followUp'>): number {
  return total + (followUp?.before ?? 0);
}
