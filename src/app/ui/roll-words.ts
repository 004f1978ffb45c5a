import type { RollRecord } from '../../domain/campaign/rolls/roll-kind.js';
import type { RollRequest } from '../../domain/campaign/rolls/roll-request.js';
import { describeAdjustments, succeeds } from '../../domain/rulesets/adjust.js';
import type { RollRecipe } from '../../domain/rulesets/ruleset.js';
import type { IconName } from './icons.js';

export interface Badge {
  readonly word: string;
  readonly icon: IconName;
  readonly tone: 'good' | 'bad' | 'accent' | 'secret' | 'muted';
}

const MARKS = new Map<string, Badge>([
  ['crit', { word: 'Crit', icon: 'crit', tone: 'good' }],
  ['fumble', { word: 'Fumble', icon: 'fumble', tone: 'bad' }],
  ['open-ended-high', { word: 'Open-ended', icon: 'high', tone: 'good' }],
  ['open-ended-low', { word: 'Open-ended low', icon: 'low', tone: 'bad' }],
  ['chain-stopped', { word: 'Chain stopped', icon: 'warning', tone: 'accent' }],
]);

const SUCCESS: Badge = { word: 'Success', icon: 'check', tone: 'good' };
const FAILURE: Badge = { word: 'Failure', icon: 'close', tone: 'bad' };

/** Badges for a roll's outcome: success or failure, and marks such as a crit. */
export function outcomeBadges({
  marks,
  total,
  definition,
}: Pick<RollRecord, 'marks' | 'total'> & { definition?: RollRecipe }): Badge[] {
  const success = definition && succeeds(definition, total);
  return [
    ...(success === undefined ? [] : [success ? SUCCESS : FAILURE]),
    ...new Set(marks.flatMap((mark) => MARKS.get(mark) ?? [])),
  ];
}

export interface Circumstances {
  readonly source: string;
  readonly visibility?: string;
  readonly struck?: boolean;
  readonly refused?: boolean;
}

/** Badges for a roll's visibility and source, and for whether it was struck out or refused. */
export function circumstanceBadges({ source, visibility, struck, refused }: Circumstances): Badge[] {
  const badges: (Badge | false | undefined)[] = [
    refused && { word: 'Not shared', icon: 'warning', tone: 'bad' },
    struck && { word: 'Struck out', icon: 'strike', tone: 'muted' },
    visibility === 'private' && { word: 'Private', icon: 'private', tone: 'secret' },
    source === 'entered' && { word: 'Entered', icon: 'hand', tone: 'muted' },
    source === 'server' && { word: 'By the server', icon: 'server', tone: 'muted' },
  ];
  return badges.flatMap((badge) => badge || []);
}

/** A roll's title: the skill's name, the typed label, or else the dice expression. */
export function subjectOf({ skill, definition }: Pick<RollRequest, 'skill' | 'definition'>): string {
  return skill?.name ?? definition.label ?? definition.expression;
}

export function diceOf({ expression, adjustments, ruleset }: RollRecipe): string {
  return [expression, ...describeAdjustments(adjustments, ruleset)].join(' · ');
}

/** Uses a real minus sign, since a hyphen is too small to see at a glance. */
export function totalText(total: number): string {
  return `${total}`.replace('-', '−');
}

export function spokenRoll(record: RollRecord): string {
  return [`${subjectOf(record)}: ${record.total}`, ...outcomeBadges(record).map(({ word }) => word)].join(
    ', ',
  );
}
