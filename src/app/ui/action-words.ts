import type { CreatureAction, Section } from '../../domain/campaign/bestiary/stat-block.js';
import type { DamagePart, ForcedSave } from '../../domain/campaign/sheet/skill-details.js';
import type { Ruleset } from '../../domain/rulesets/ruleset.js';
import { saveText } from './roll-words.js';

export const SECTION_NAMES: Readonly<Record<Section, string>> = {
  action: 'Actions',
  bonus: 'Bonus actions',
  reaction: 'Reactions',
  legendary: 'Legendary actions',
  trait: 'Traits',
};

export function damageText(parts: readonly DamagePart[] = []): string {
  return parts.map(({ expression, type }) => `${expression} ${type}`.trim()).join(' + ');
}

/** A roll as a stat block prints it: `+4` for the ruleset's plain roll with a bonus, and otherwise its dice. */
export function bonusText({ plainRoll, takesBareBonus }: Ruleset, expression: string): string {
  const dice = plainRoll.replace(/[-+]\d+$/, '');
  const rest = takesBareBonus && expression.startsWith(dice) ? expression.slice(dice.length) : expression;
  return /^([-+]\d+)?$/.test(rest) ? (rest || '+0').replace('-', '−') : expression;
}

/** Half of no damage would mean nothing, so it is left out. */
export function forcedSaveText(save: ForcedSave, damage: readonly DamagePart[] | undefined): string {
  return saveText(damage ? save : { ...save, onSuccess: 'none' });
}

/** What a tap on an action rolls. Empty for one that is only text. */
export function actionSummary(ruleset: Ruleset, { roll, damage, save }: CreatureAction): string {
  return [roll ? bonusText(ruleset, roll) : save && forcedSaveText(save, damage), damageText(damage)]
    .filter(Boolean)
    .join(' · ');
}

export function limitText({ uses, cost }: CreatureAction): string {
  const from = uses?.from ?? 6;
  const limit =
    uses &&
    (uses.per === 'recharge' ? `Recharge ${from < 6 ? `${from}–` : ''}6` : `${uses.count} a ${uses.per}`);
  return [limit, cost && `Costs ${cost}`].filter(Boolean).join(', ');
}

export const RESISTANCE_NAMES = {
  resistant: 'Resistances',
  immune: 'Immunities',
  vulnerable: 'Vulnerabilities',
};
