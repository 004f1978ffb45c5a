import type { RollRecord } from '../../domain/campaign/commands/rolls.js';
import { describeAdjustments } from '../../domain/rulesets/adjust.js';
import type { IconName } from './icons.js';

export interface Badge {
  readonly word: string;
  readonly icon: IconName;
  readonly tone: 'good' | 'bad' | 'accent';
}

const BADGES = new Map<string, Badge>([
  ['crit', { word: 'Crit', icon: 'crit', tone: 'good' }],
  ['fumble', { word: 'Fumble', icon: 'fumble', tone: 'bad' }],
  ['open-ended-high', { word: 'Open-ended', icon: 'high', tone: 'good' }],
  ['open-ended-low', { word: 'Open-ended low', icon: 'low', tone: 'bad' }],
  ['chain-stopped', { word: 'Chain stopped', icon: 'warning', tone: 'accent' }],
]);

export function badgesOf({ marks }: RollRecord): Badge[] {
  return marks.flatMap((mark) => BADGES.get(mark) ?? []);
}

/** What was rolled for: the skill, the typed label, or else the dice. */
export function subjectOf({ skill, definition }: RollRecord): string {
  return skill?.name ?? definition.label ?? definition.expression;
}

export function diceOf({ definition }: RollRecord): string {
  return [definition.expression, ...describeAdjustments(definition.adjustments)].join(' · ');
}

/** A hyphen is too small to see at a glance. */
export function totalOf({ total }: RollRecord): string {
  return `${total}`.replace('-', '−');
}

export function spokenRoll(record: RollRecord): string {
  return [`${subjectOf(record)}: ${record.total}`, ...badgesOf(record).map(({ word }) => word)].join(', ');
}
