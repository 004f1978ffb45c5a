import type { CampaignState } from '../../changes/campaign-state.js';
import { MAX_NOTES_LENGTH } from '../../changes/fields.js';
import { fail, ResultError, type Result } from '../../result.js';
import { parseDice } from '../../rulesets/define.js';
import { completeExpression } from '../../rulesets/form.js';
import { isIntegerBetween, type RollDefinition } from '../../rulesets/ruleset.js';
import { MAX_DEFENCE_LENGTH, MAX_HIT_POINTS } from '../../vitals.js';
import { rulesetOf } from '../roster/campaign-queries.js';

/** A character's or creature's combat statistics. Unset text fields are empty strings. */
export interface Stats {
  hitPoints: number | null;
  hitDice: string;
  defence: string;
  initiative: string;
}

export type StatsInput = Partial<Stats>;

export function checkedNumber(value: number, min: number, max: number, field: string): number {
  if (isIntegerBetween(value, min, max)) return value;
  throw new ResultError(fail('invalid-number', `Enter a whole number from ${min} to ${max}.`, { field }));
}

export function checkedText(text: string, length: number, field: string): string {
  if (text.trim().length <= length) return text.trim();
  throw new ResultError(fail('text-too-long', `That can have at most ${length} characters.`, { field }));
}

export function checkedNotes(text: string): string {
  return checkedText(text, MAX_NOTES_LENGTH, 'notes');
}

/** Omitted fields become empty. An initiative such as `+2` is added to the ruleset's initiative dice. */
export function checkedStats(state: CampaignState, input: StatsInput): Stats {
  const { hitPoints = null, hitDice = '', defence = '', initiative = '' } = input;
  const ruleset = rulesetOf(state);
  const initiativeRoll = completeExpression(ruleset, initiative, ruleset.fight.initiativeDice);
  return {
    hitPoints: hitPoints === null ? null : checkedNumber(hitPoints, 1, MAX_HIT_POINTS, 'hitPoints'),
    hitDice: hitDice.trim() && expressionOf(parseDice(hitDice), 'hitDice'),
    defence: checkedText(defence, MAX_DEFENCE_LENGTH, 'defence'),
    initiative: initiative.trim() && expressionOf(parseDice(initiativeRoll, ruleset.id), 'initiative'),
  };
}

function expressionOf(read: Result<RollDefinition>, field: string): string {
  if (read.ok) return read.value.expression;
  throw new ResultError({ ok: false, error: { ...read.error, field } });
}
