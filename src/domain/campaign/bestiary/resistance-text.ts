import { rulesets } from '../../rulesets/registry.js';
import { MAX_TYPE_LENGTH } from '../sheet/skill-details.js';
import { MAX_LINE_LENGTH, MAX_RESISTANCES, type Resistance } from './stat-block.js';

type Effect = Resistance['effect'];

const KNOWN_TYPES = new Set(rulesets.flatMap(({ play }) => play.damageTypes));
const MAX_TEXT_LENGTH = MAX_RESISTANCES * (MAX_TYPE_LENGTH + MAX_LINE_LENGTH + 10);

/** The word that begins the case in which a resistance holds. */
const CONDITION =
  /(?:^| )(?=\(|(?:from|that|while|when|if|except|unless|not|against|in|by|with|dealt|made)\b)/i;
const NONMAGICAL = /^(.*?)\bnon[- ]?magical\b(.*)$/i;

/** The type of a resistance that names none, such as "damage from spells". */
const ANY_DAMAGE = 'damage';

/**
 * Reads a line such as "cold, fire; bludgeoning, piercing, and slashing from nonmagical attacks". A condition
 * holds for the types before it, back to the last semicolon.
 */
export function parseResistances(effect: Effect, text: string): Resistance[] {
  const all = text
    .slice(0, MAX_TEXT_LENGTH)
    .replace(/[^\S\n]+|(?!\n)\p{Cc}/gu, ' ')
    .split(/[;\n]/)
    .flatMap((group) => parseGroup(effect, group.trim()));
  return [...new Map(all.map((each) => [`${each.type};${each.when}`, each])).values()];
}

function parseGroup(effect: Effect, group: string): Resistance[] {
  const start = CONDITION.exec(group)?.index ?? group.length;
  const [list, condition] = [group.slice(0, start), group.slice(start).trim()];
  const [plain = '', nonmagical] = NONMAGICAL.exec(list)?.slice(1) ?? [list];
  const each = (types: string[], when: string): Resistance[] =>
    types.map((type) => ({ type, effect, ...(when && { when: when.slice(0, MAX_LINE_LENGTH).trim() }) }));
  if (nonmagical !== undefined)
    return [
      ...each(typesIn(plain), ''),
      ...each(
        orAny(typesIn(nonmagical.replace(/\bnon[- ]?magical\b/gi, ','))),
        `from nonmagical attacks ${condition}`.trim(),
      ),
    ];
  const types = typesIn(list);
  return each(condition ? orAny(types) : types, condition);
}

function orAny(types: string[]): string[] {
  return types.length > 0 ? types : [ANY_DAMAGE];
}

function typesIn(list: string): string[] {
  return list
    .toLowerCase()
    .split(/[,/&.]|\b(?:and|or)\b/)
    .map((type) => shortened(type.trim().replace(/ damage(?= |$)/g, '')))
    .flatMap((type) => (type.split(' ').every((word) => KNOWN_TYPES.has(word)) ? type.split(' ') : [type]))
    .filter((type) => !/^(?:none|[-–—]?)$/.test(type));
}

function shortened(type: string): string {
  if (type.length <= MAX_TYPE_LENGTH) return type;
  return type.slice(0, MAX_TYPE_LENGTH + 1).replace(/ \S*$|.$/, '');
}

/** Prints the resistances that have this effect, so that `parseResistances` gives them back in the same order. */
export function printResistances(effect: Effect, all: readonly Resistance[]): string {
  const groups: { types: string[]; when?: string }[] = [];
  for (const { type, when } of all.filter((each) => each.effect === effect)) {
    const last = groups.at(-1);
    if (last && last.when === when) last.types.push(type);
    else groups.push({ types: [type], when });
  }
  return groups
    .map(({ types, when }) => (when ? `${listOf(types)} ${conditionOf(when)}` : types.join(', ')))
    .join('; ');
}

function listOf(types: readonly string[]): string {
  return types.length > 2 ? `${types.slice(0, -1).join(', ')}, and ${types.at(-1)}` : types.join(' and ');
}

/** Brackets mark a condition that would otherwise be read back as a type. */
function conditionOf(when: string): string {
  return (CONDITION.exec(when)?.index === 0 ? when : `(${when})`).replaceAll(';', ',');
}
