import Papa from 'papaparse';
import { isStruck, type LoggedRoll } from '../../domain/campaign/rolls/logged-roll.js';
import { rulesetOf } from '../../domain/campaign/roster/campaign-queries.js';
import type { Character } from '../../domain/campaign/sheet/character-kind.js';
import type { Formula } from '../../domain/campaign/sheet/formula.js';
import { sheetOf } from '../../domain/campaign/sheet/sheet-queries.js';
import type { CampaignState } from '../../domain/changes/campaign-state.js';
import { describeAdjustments } from '../../domain/rulesets/adjust.js';
import { RUNS_AS_FORMULA } from '../import/readers/tables/grid.js';

type Cell = string | number | boolean | undefined;

/** Without a byte order mark, Excel reads UTF-8 in the system's code page. */
const BYTE_ORDER_MARK = '\uFEFF';

/** CSV lines. Text that a spreadsheet would run as a formula gets an apostrophe, which import removes. */
function linesOf(rows: readonly (readonly Cell[])[]): string {
  const words = rows.map((row) =>
    row.map((cell) => (typeof cell === 'boolean' ? (cell ? 'yes' : 'no') : cell)),
  );
  // Quote semicolons and tabs, which some spreadsheets treat as delimiters.
  const quotes = (cell: unknown): boolean => typeof cell === 'string' && /[;\t]/.test(cell);
  return rows.length > 0 ? `${Papa.unparse(words, { escapeFormulae: RUNS_AS_FORMULA, quotes })}\r\n` : '';
}

/** A row without a skill holds its group's defaults. */
export function skillsAsCsv(state: CampaignState, { id, name }: Character): string {
  const { options } = rulesetOf(state);
  const rolling = (formula: Formula): Cell[] => [
    formula.expression,
    ...options.map(({ key }) => formula.options[key]),
  ];
  const rows = sheetOf(state, id).flatMap(({ group, skills }) => [
    ...(group ? [[name, group.name, '', ...rolling(group.formula), '']] : []),
    ...skills.map((skill) => [
      name,
      group?.name,
      skill.name,
      ...rolling(skill.formula),
      skill.favourite ? 'yes' : '',
    ]),
  ]);
  const headings = ['Character', 'Group', 'Skill', 'Roll', ...options.map(({ label }) => label), 'Favourite'];
  return BYTE_ORDER_MARK + linesOf([headings, ...(rows.length > 0 ? rows : [[name]])]);
}

export const ROLL_LOG_HEADINGS =
  BYTE_ORDER_MARK +
  linesOf([
    [
      'Time (UTC)',
      'Player',
      'Character',
      'Rolled for',
      'Roll',
      'Adjustments',
      'Total',
      'Breakdown',
      'Marks',
      'Visibility',
      'Source',
      'Struck out',
    ],
  ]);

/** One batch of the roll log as CSV, without the headings. */
export function rollsAsCsv(state: CampaignState, rolls: readonly LoggedRoll[]): string {
  return linesOf(
    rolls.map((roll) => {
      const { at, character, skill, definition, total, breakdown, marks, source } = roll.record;
      const time = new Date(at).toJSON() as string | null;
      return [
        time?.slice(0, 19).replace('T', ' '),
        state.get('member', roll.author)?.name,
        character?.name,
        skill?.name ?? definition.label,
        definition.expression,
        describeAdjustments(definition.adjustments, definition.ruleset).join(', '),
        total,
        breakdown,
        marks.join(' '),
        roll.visibility,
        source,
        isStruck(state, roll),
      ];
    }),
  );
}
