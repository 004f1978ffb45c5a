import { cleanName, looseName } from '../../../../domain/changes/names.js';
import { attempt, unwrap } from '../../../../domain/result.js';
import { findRuleset, rulesets } from '../../../../domain/rulesets/registry.js';
import type { Ruleset } from '../../../../domain/rulesets/ruleset.js';
import { MAX_ROWS, importError } from '../../../limits.js';
import { importedSkill } from '../../imported-skill.js';
import type {
  ImportedColumn,
  Imported,
  ImportedCreature,
  ImportedSkill,
  ReadOptions,
} from '../../imported.js';
import { quoted } from '../../text.js';
import { blocksOf, type Block, type Table } from './blocks.js';
import { isUsable, layoutOf } from './columns.js';
import type { Grid, Row } from './grid.js';
import { readPart, type SheetParts } from './read-part.js';
import { formulaOf, isBlank, readFlag, type Cells } from './read-row.js';

/** Reads the skills in a table or workbook. Column corrections apply to sheets laid out like the first. */
export function readTables(format: string, grids: readonly Grid[], options: ReadOptions): Imported {
  const all = grids
    .filter(({ rows }) => rows.length > 0)
    .map((grid) => ({ ...grid, ...layoutOf(grid.rows) }));
  const headed = all.filter(({ header }) => header);
  const chosen = headed.length > 0 ? headed : all.toSorted((a, b) => b.confidence - a.confidence).slice(0, 1);
  const [first] = chosen;
  if (!first) throw importError('empty-file', 'That table is empty.');
  if (first.rows.every(({ cells }) => cells.length < 2))
    throw importError(
      'unknown-format',
      'That is not a table of skills. It needs a column of names, and one of bonuses or rolls.',
    );
  if (chosen.flatMap(({ rows }) => rows).length > MAX_ROWS)
    throw importError('table-too-large', `That workbook has more than ${MAX_ROWS} rows, which is the limit.`);
  const tables = chosen.map((table) =>
    options.columns && table.roles.join() === first.roles.join()
      ? { ...table, roles: options.columns }
      : table,
  );
  const read = (ruleset: Ruleset): SkillCollector => new SkillCollector(ruleset, tables);
  const collector = options.ruleset ? read(unwrap(findRuleset(options.ruleset))) : bestOf(rulesets.map(read));
  const skipped = all.filter((table) => !chosen.includes(table));
  return {
    format,
    ruleset: collector.ruleset.id,
    creatures: [...collector.characters.values()],
    encounters: [],
    warnings: [
      ...collector.warnings,
      ...skipped.map(({ name = '' }) => `Sheet ${quoted(name)} has no table of skills.`),
    ],
    columns: columnsOf(tables[0] as Table),
  };
}

/** Fewest warnings wins. 5e accepts almost anything, so it loses ties to a ruleset with dice or options. */
function bestOf(collectors: readonly SkillCollector[]): SkillCollector {
  const score = ({ ruleset, warnings, sawDiceOrOptions }: SkillCollector): number =>
    (ruleset.id === 'dnd5e' ? 1 : sawDiceOrOptions ? 2 : 0) - 3 * warnings.length;
  return collectors.reduce((best, each) => (score(each) > score(best) ? each : best));
}

function bodyOf({ rows, header }: Table): readonly Row[] {
  return rows.slice(header ? rows.indexOf(header) + 1 : 0);
}

function columnsOf(table: Table): ImportedColumn[] {
  const body = bodyOf(table);
  return Array.from({ length: Math.max(...table.rows.map(({ cells }) => cells.length)) }, (_, column) => {
    const filled = body.map(({ cells }) => cells[column] ?? '').filter(Boolean);
    const title = table.header?.cells[column] ?? '';
    return { role: table.roles[column] ?? 'ignored', title, sample: filled.slice(0, 3).join(', ') };
  });
}

/** Whether the group column looks like merged cells: each name once, with blanks below it. */
function hasMergedGroupCells({ roles, rows }: Block): boolean {
  // A table with parts is an export, in which an empty cell means no group.
  if (roles.includes('part')) return false;
  const names = rows.map(({ cells }) => cells[roles.indexOf('group')] ?? '');
  const given = names.filter(Boolean);
  const followed = names.filter((name, index) => name && names[index + 1] === '');
  return (
    new Set(given).size === given.length &&
    (followed.length > 1 || (followed.length === 1 && names.at(-1) !== ''))
  );
}

class SkillCollector {
  readonly characters = new Map<string, ImportedCreature & SheetParts & { groups: ImportedSkill[] }>();
  readonly warnings: string[] = [];
  /** Whether a row had dice or an option, and not just a bonus. */
  sawDiceOrOptions = false;
  private character = '';
  private heading: string | null = null;

  constructor(
    readonly ruleset: Ruleset,
    tables: readonly Table[],
  ) {
    for (const table of tables) {
      [this.character, this.heading] = [tables.length > 1 ? (table.name ?? '') : '', null];
      if (isUsable(table.roles))
        this.readTable(table, tables.length > 1 ? `Sheet ${quoted(table.name ?? '')}, line` : 'Line');
      else this.warnings.push('No column holds skill names, or none holds bonuses or rolls. Say which do.');
    }
  }

  private readTable(table: Table, place: string): void {
    for (const block of blocksOf(table)) {
      const carries = hasMergedGroupCells(block);
      for (const row of block.rows) {
        const read = attempt(() => this.readRow(block, row, carries));
        if (!read.ok) this.warnings.push(`${place} ${row.line}: ${read.error.message}`);
      }
    }
  }

  private readRow({ roles, header }: Block, { cells: values, fault }: Row, carriesGroup: boolean): void {
    if (fault) throw importError('invalid-row', fault);
    const cells: Cells = Object.fromEntries(roles.map((role, column) => [role, values[column] ?? '']));
    if (
      header &&
      values.length > Math.max(header.cells.length, roles.length) &&
      /^\d/.test(values.at(-1) ?? '')
    )
      throw importError(
        'invalid-row',
        'It has more cells than the headings. Put a value with a comma in quotation marks.',
      );
    if (cells.character && looseName(cells.character) !== looseName(this.character))
      [this.character, this.heading] = [cleanName(cells.character), null];
    if (cells.part) return readPart(this.ruleset.id, cells, this.owner());
    const group = cells.group ? cleanName(cells.group) : this.heading;
    if (carriesGroup || !cells.skill) this.heading = group;
    const hasRoll = !isBlank(cells.roll) || !isBlank(cells.bonus);
    if (!hasRoll) {
      if (cells.skill) throw importError('invalid-row', `${quoted(cells.skill)} has no bonus or roll.`);
      if (cells.character) this.owner();
      return;
    }
    if (!cells.skill && !cells.group) throw importError('invalid-row', 'It has a roll, but no skill name.');
    const hasDice = /[dw]/i.test(`${cells.roll ?? ''}${cells.bonus ?? ''}`);
    if (/^(total|sum)$/i.test(cells.skill ?? '') && !cells.group && !hasDice)
      throw importError('invalid-row', 'It looks like a sum, and not a skill.');
    const formula = formulaOf(this.ruleset, cells);
    const skill = unwrap(importedSkill(this.ruleset.id, cells.skill || (group as string), group, formula));
    this.sawDiceOrOptions ||= hasDice || this.ruleset.options.some(({ key }) => key in cells);
    const favourite = !isBlank(cells.favourite) && readFlag(cells.favourite ?? '');
    // A group with a roll and no skill gives that group's defaults.
    if (cells.skill) this.owner().skills.push({ ...skill, ...(favourite && { favourite }) });
    else this.owner().groups.push(skill);
  }

  private owner(): SheetParts & { groups: ImportedSkill[] } {
    const key = looseName(this.character);
    const owner = this.characters.get(key) ?? {
      name: this.character,
      kind: 'character',
      skills: [],
      groups: [],
    };
    this.characters.set(key, owner);
    return owner;
  }
}
