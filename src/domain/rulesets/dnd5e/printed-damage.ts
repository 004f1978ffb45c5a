import type { PrintedDamage, PrintedExtra } from '../action-figures.js';
import { play } from './play.js';

const DICE = String.raw`\d{0,3}d\d{1,3}(?: ?[-+] ?\d{1,3}(?:d\d{1,3})?){0,4}`;
const TYPE = `(?:${play.damageTypes.join('|')})`;
const TYPES = `${TYPE}(?:(?:,? or|,) ${TYPE}){0,5}`;

/** Such as "5 (1d6 + 2) slashing damage", "1d6+2 slashing" or "1 piercing damage". */
const PART = new RegExp(
  String.raw`^(?:(?:\d{1,4} ?)?\( ?(${DICE}|\d{1,4}) ?\)|(${DICE}|\d{1,4})) (?:(?:points of )?(?:(?:non)?magical )?(${TYPES})\b(?: damage)?|damage)`,
  'i',
);

const JOINER = /^(?:,? ?(?:plus|and|\+)|-plus) (?:an (?:extra|additional) )?(?=\(?d?\d)/i;
const ALTERNATIVE = /^(?:,? \(?| ?- ?)or (?=\(?d?\d)/i;

/** The words after an amount that say when it is dealt. They end where the next amount or clause begins. */
const CONDITION =
  /^ \(?((?:if|when|while|with|in|at|against|to an?|on a critical|for (?:each|every))\b(?:ft\. (?=[a-z])|[^.,;()]){1,200}?)\)?(?=$|[.,;]| \(| ?- ?plus | (?:or|plus) \(?\d{1,4}(?:d| \(| \w{1,12} damage))/i;

/** Damage that comes later, or again and again, is not part of the hit. */
const LATER = /^ (?:at the (?:start|end|beginning)|(?:for )?(?:every|each)|per)\b/i;

export interface DamageClause {
  readonly damage: PrintedDamage[];
  readonly extras: PrintedExtra[];
}

interface Amount {
  readonly part: PrintedDamage;
  readonly condition?: string;
  readonly isLater: boolean;
  readonly rest: string;
}

export function startsWithAmount(text: string): boolean {
  return /^\(?d?\d/i.test(text);
}

function readAmount(text: string): Amount | undefined {
  const [whole, bracketed, bare, types = ''] = PART.exec(text) ?? [];
  if (!whole) return undefined;
  const rest = text.slice(whole.length);
  const [clause = '', condition] = CONDITION.exec(rest) ?? [];
  // A long choice of types would not fit, and no resistance can be applied to it anyway.
  const type = types.split(/,| or /).length > 2 ? '' : types;
  return {
    part: { expression: bracketed ?? bare ?? '', type },
    condition,
    isLater: LATER.test(rest),
    rest: rest.slice(clause.length),
  };
}

/** Reads the amounts at the start of `text`. Gives nothing unless it understands all that are joined there. */
export function readDamageClause(text: string): DamageClause | undefined {
  const first = readAmount(text);
  if (!first) return undefined;
  const clause: DamageClause = { damage: [], extras: [] };
  // In "7 damage in melee or 3 damage at range" the first amount is the usual one.
  add(clause, ALTERNATIVE.test(first.rest) ? { ...first, condition: undefined } : first);
  for (let { rest } = first; ;) {
    const [alternative] = ALTERNATIVE.exec(rest) ?? [];
    const joiner = alternative ?? JOINER.exec(rest)?.[0];
    if (!joiner) return /^,? (?:plus|\+) /i.test(rest) ? undefined : clause;
    const next = readAmount(rest.slice(joiner.length));
    if (!next) return undefined;
    const after = alternative ? addAlternative(clause, next) : add(clause, next);
    if (after === undefined) return undefined;
    rest = after;
  }
}

/**
 * An extra can replace only the first part, so a choice that follows a sum must repeat the other parts.
 * Returns the text after the choice, or nothing if it does not fit.
 */
function addAlternative({ damage, extras }: DamageClause, first: Amount): string | undefined {
  let last = first;
  for (const part of damage.slice(1)) {
    const [joiner] = JOINER.exec(last.rest) ?? [];
    const next = joiner && !last.condition ? readAmount(last.rest.slice(joiner.length)) : undefined;
    if (!next || JSON.stringify(next.part) !== JSON.stringify(part)) return undefined;
    last = next;
  }
  if (damage.length === 0 || (!last.condition && JOINER.test(last.rest))) return undefined;
  extras.push(...extrasOf([first.part], last.condition ?? 'Instead', { replaces: true }));
  return last.rest;
}

/** Returns the text after the amount. */
function add({ damage, extras }: DamageClause, { part, condition, isLater, rest }: Amount): string {
  if (condition && !isLater) extras.push(...extrasOf([part], condition));
  else if (!isLater) damage.push(part);
  return rest;
}

/** Makes an extra of each part, named after the words that say when it is dealt. */
export function extrasOf(
  parts: readonly PrintedDamage[],
  condition: string,
  flags: Pick<PrintedExtra, 'replaces'> = {},
): PrintedExtra[] {
  const name = shortCondition(condition);
  return parts.map((part) => ({
    ...part,
    ...flags,
    name: parts.length > 1 ? `${name} (${part.type.toLowerCase()})` : name,
  }));
}

function shortCondition(condition: string): string {
  if (/^(?:if|when) (?:\w{1,10} ){1,2}(?:with|in) (?:two|both) hands/i.test(condition)) return 'Two-handed';
  if (/\bmove[sd] .{0,30}straight toward/i.test(condition)) return 'After a charge';
  const short = condition.length > 60 ? `${condition.slice(0, 59).replace(/ \S*$/, '')}…` : condition;
  return short.charAt(0).toUpperCase() + short.slice(1);
}
