import { LIFETIMES } from '../../../../domain/campaign/modifiers/modifier-kind.js';
import type { ResourceInput } from '../../../../domain/campaign/resources/resource-commands.js';
import { REFILL_TIMES } from '../../../../domain/campaign/resources/resource-kind.js';
import type { Build } from '../../../../domain/campaign/sheet/character-kind.js';
import type { Cost, SkillDetails } from '../../../../domain/campaign/sheet/skill-details.js';
import { cleanName, looseName } from '../../../../domain/changes/names.js';
import { unwrap } from '../../../../domain/result.js';
import { readModifier } from '../../../../domain/rulesets/modifiers.js';
import { ROLL_KINDS, type Refill } from '../../../../domain/rulesets/play-rules.js';
import { importError } from '../../../limits.js';
import type { ImportedModifier, ImportedSkill } from '../../imported.js';
import { quoted } from '../../text.js';
import { integerIn, readFlag, type Cells } from './read-row.js';

export interface SheetParts {
  readonly skills: ImportedSkill[];
  resources?: ResourceInput[];
  modifiers?: ImportedModifier[];
  build?: Build;
}

const DETAILS = ['kind', 'derived', 'cost', 'damage', 'extra', 'save'] as const;
const PARTS = ['resource', 'modifier', 'level', 'score', 'proficiency', ...DETAILS] as const;

const NO_BUILD: Build = { level: 1, scores: {}, proficiencies: {}, jackOfAllTrades: false };

/** Adds a row that holds a resource, a modifier, or a detail of a skill in an earlier row. */
export function readPart(ruleset: string, cells: Cells, sheet: SheetParts): void {
  const part = oneOf(PARTS, cells.part);
  if (part === 'resource') return void (sheet.resources ??= []).push(resourceOf(cells));
  if (part === 'modifier') return void (sheet.modifiers ??= []).push(modifierOf(ruleset, cells));
  if (part === 'level' || part === 'score' || part === 'proficiency')
    return void (sheet.build = withBuildRow(sheet.build ?? NO_BUILD, part, cells));
  const index = sheet.skills.findLastIndex(
    ({ name, group }) =>
      looseName(name) === looseName(cells.skill ?? '') &&
      (!cells.group || looseName(group ?? '') === looseName(cells.group)),
  );
  const skill = sheet.skills[index];
  if (!skill) throw importError('invalid-row', `No row above it has the skill ${quoted(cells.skill ?? '')}.`);
  sheet.skills[index] = {
    ...skill,
    details: { ...skill.details, ...detailOf(part, cells, skill.details ?? {}) },
  };
}

function oneOf<Word extends string>(words: readonly Word[], cell = ''): Word {
  const found = words.find((word) => word === cell.trim().toLowerCase().replace(/\s+/g, '-'));
  if (found) return found;
  throw importError('invalid-cell', `${quoted(cell)} is none of ${words.join(', ').replaceAll('-', ' ')}.`);
}

function withBuildRow(
  build: Build,
  part: 'level' | 'score' | 'proficiency',
  { partName = '', partValue = '', partDetail }: Cells,
): Build {
  const value = integerIn(partValue, part);
  if (part === 'level') return { ...build, level: value, jackOfAllTrades: Boolean(partDetail) };
  const field = part === 'score' ? 'scores' : 'proficiencies';
  return { ...build, [field]: { ...build[field], [partName]: value } };
}

function listIn(cell = ''): string[] {
  return cell.split(/[,;]/).filter((item) => item.trim());
}

function resourceOf({ partName = '', partValue, partDetail, partNow }: Cells): ResourceInput {
  const refills = listIn(partDetail).map((item): Refill => {
    const [occasion = '', given = ''] = item.split(':');
    const [when, from] = occasion.trim().split(/ (?=\d$)/);
    const amount = /\d/.test(given) ? integerIn(given.trim(), 'refill') : oneOf(['all', 'half'], given);
    return { when: oneOf(REFILL_TIMES, when), amount, ...(from && { from: Number(from) }) };
  });
  return {
    name: cleanName(partName),
    maximum: partValue ? integerIn(partValue, 'maximum') : null,
    refills,
    left: partNow ? integerIn(partNow, 'amount') : undefined,
  };
}

function modifierOf(
  ruleset: string,
  { group, skill, partName = '', partValue, partDetail, partNow }: Cells,
): ImportedModifier {
  const [lifetime = 'until off', ...kinds] = listIn(partDetail);
  return {
    name: cleanName(partName),
    value: unwrap(readModifier(ruleset, partValue)).value,
    lifetime: oneOf(LIFETIMES, lifetime),
    kinds: kinds.map((kind) => oneOf(ROLL_KINDS, kind)),
    on: partNow ? readFlag(partNow) : false,
    skill: skill || undefined,
    group: group || undefined,
  };
}

function detailOf(
  part: (typeof DETAILS)[number],
  cells: Cells,
  { damage, extras }: SkillDetails,
): SkillDetails {
  const { partName: name = '', partValue: expression = '', partDetail: type = '', partCost } = cells;
  switch (part) {
    case 'kind':
      return { kind: oneOf(ROLL_KINDS, expression) };
    case 'derived':
      return { derived: { name: cleanName(name), expression } };
    case 'cost':
      return { cost: costIn(partCost) };
    case 'damage':
      return { damage: [...(damage ?? []), { expression, type }] };
    case 'extra':
      return {
        extras: [
          ...(extras ?? []),
          { name, expression, type, cost: partCost ? costIn(partCost) : undefined },
        ],
      };
    case 'save':
      return {
        save: {
          ability: name,
          difficulty: integerIn(expression, 'difficulty'),
          onSuccess: oneOf(['half', 'none'], type),
        },
      };
  }
}

function costIn(cell = ''): Cost {
  const [, amount, resource] = /^(\d{1,9}) (.+)$/.exec(cell) ?? [];
  if (resource) return { resource, amount: Number(amount) };
  throw importError('invalid-cell', `The cost ${quoted(cell)} is not a number and a resource’s name.`);
}
