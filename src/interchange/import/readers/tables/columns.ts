import { looseName } from '../../../../domain/changes/names.js';
import { PART_ROLES, type ColumnRole } from '../../imported.js';
import { readInteger } from '../../text.js';
import type { Row } from './grid.js';

/** Where several headings fit one role, the one that comes first here wins. */
const HEADINGS: Partial<Record<ColumnRole, readonly string[]>> = {
  skill: ['skill', 'skillname', 'skills', 'name'],
  character: ['character', 'charactername', 'char', 'pc', 'hero', 'creature', 'name'],
  group: ['group', 'skillgroup', 'groupname', 'category', 'skillcategory', 'attribute'],
  roll: ['expression', 'diceexpression', 'formula', 'diecode', 'dicecode', 'roll', 'dice', 'pool'],
  bonus: ['total', 'totalbonus', 'skilltotal', 'skillbonus', 'bonus', 'modifier', 'mod', 'value', 'pips'],
  rollType: ['rolltype', 'type'],
  fumbleRange: ['fumblerange', 'fumble'],
  wildDice: ['wilddice', 'wilddie', 'wild'],
  allowFumble: ['allowfumbles', 'allowfumble', 'fumbles'],
  favourite: ['favourite', 'favorite'],
  ...Object.fromEntries(PART_ROLES.map((role) => [role, [role.toLowerCase()]])),
};

const ROWS_SEARCHED = 50;
const DICE = /^[-+]?(\d+ ?[-+] ?)?(oe ?)?\d* ?[dw] ?(\d+|%|[-+ ]|$)/i;

export interface Layout {
  /** The row of headings, if there is one. Rows above it are a title. */
  readonly header?: Row;
  readonly roles: readonly ColumnRole[];
  /** 0 where nothing looks like a table of skills. */
  readonly confidence: number;
}

export function layoutOf(rows: readonly Row[]): Layout {
  const headed = rows.slice(0, ROWS_SEARCHED).map((header) => ({ header, roles: rolesByHeading(header) }));
  const found = headed.find(({ roles }) => isUsable(roles));
  if (found) return { ...found, confidence: 1e6 + found.roles.filter((role) => role !== 'ignored').length };
  return byContent(rows);
}

export function holdsRoll(cell: string): boolean {
  return DICE.test(cell) || readInteger(cell) !== undefined;
}

export function isUsable(roles: readonly ColumnRole[]): boolean {
  return roles.includes('skill') && (roles.includes('roll') || roles.includes('bonus'));
}

export function rolesByHeading({ cells }: Row): ColumnRole[] {
  const words = cells.map((cell) => looseName(cell.slice(0, 60)).replace(/\(.*\)|[^a-z]/g, ''));
  const roles = cells.map((): ColumnRole => 'ignored');
  for (const [role, headings] of Object.entries(HEADINGS)) {
    const [column] = headings.flatMap((heading) =>
      words.flatMap((word, index) => (word === heading && roles[index] === 'ignored' ? index : [])),
    );
    if (column !== undefined) roles[column] = role as ColumnRole;
  }
  // Somebody's own column may be called Part, as for a part of the body.
  return roles.includes('partValue') ? roles : roles.map((role) => (role === 'part' ? 'ignored' : role));
}

/** The roll is the dice column, or else the last numeric one. Text to its left is skill, group, character. */
function byContent(rows: readonly Row[]): Layout {
  const width = Math.max(0, ...rows.map(({ cells }) => cells.length));
  const counts = (fits: (cell: string) => boolean): number[] =>
    Array.from(
      { length: width },
      (_, column) => rows.filter(({ cells }) => fits(cells[column] ?? '')).length,
    );
  const [dice, rolls] = [counts((cell) => DICE.test(cell)), counts(holdsRoll)];
  const texts = counts((cell) => cell !== '' && !holdsRoll(cell));
  const most = Math.max(0, ...rolls);
  const roll =
    Math.max(...dice) > most / 2
      ? dice.indexOf(Math.max(...dice))
      : rolls.findLastIndex((count) => count > most / 2);
  const named = texts.flatMap((count, column) =>
    column < roll && count > (rolls[column] as number) ? column : [],
  );
  const roles = texts.map((_, column): ColumnRole => {
    if (column === roll) return 'roll';
    return (['skill', 'group', 'character'] as const)[named.toReversed().indexOf(column)] ?? 'ignored';
  });
  return { roles, confidence: isUsable(roles) ? most : 0 };
}
