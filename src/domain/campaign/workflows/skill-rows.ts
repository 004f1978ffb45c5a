import type { CampaignState } from '../../changes/campaign-state.js';
import { existing, type Command } from '../../changes/command.js';
import { checkName, looseName } from '../../changes/names.js';
import { withPlainMinus } from '../../dice/scanner.js';
import { attempt, fail, ok, ResultError, unwrap, type Result } from '../../result.js';
import { completeExpression, optionsFor } from '../../rulesets/form.js';
import { batched, type CommandBatch } from '../command-batch.js';
import { rulesetOf } from '../roster/campaign-queries.js';
import { inField } from '../sheet/check-details.js';
import { defineFormula, type Formula } from '../sheet/formula.js';
import { createGroup, createSkill, editSkill, groupFormula } from '../sheet/sheet-commands.js';
import type { SkillGroup } from '../sheet/skill-group-kind.js';
import type { Skill } from '../sheet/skill-kind.js';

export const MAX_SKILL_ROWS = 300;

/** A skill's name and its bonus or dice. A row with a name that ends in a colon, and no roll, starts a group. */
export interface SkillRow {
  readonly name: string;
  readonly roll: string;
}

export interface PlannedRow {
  readonly name: string;
  readonly group?: string;
  /** Absent for a row that starts a group. */
  readonly formula?: Formula;
  /** The skill of that name which the row updates. */
  readonly skill?: Skill;
}

const ROLL_AT_END =
  /^(.*?\p{L}.*?)(\s-\s|[\s:;,=|.]*)(?<![\p{L}\d+-])\(?([-+]? ?(?:\d*[dw](?:\d+|%)?!?(?: ?[-+] ?\d+)?|\d+))\)?%?$/iu;

/** A line with a second number, such as `Bow 45 + 10` or `Hide 45 (ranks 5)`, is left for its owner to split. */
function rowOf(line: string): SkillRow {
  const plain = line
    .replace(/\s+/g, ' ')
    .replace(/^ ?[-*•] /, '')
    .trim();
  const [, name, separator = '', roll = ''] = (plain.length <= 200 && ROLL_AT_END.exec(plain)) || [];
  const isClear = name && (!/\s[-+(]?\d+\b/.test(name) || /[:=]/.test(separator));
  return isClear ? { name, roll: roll.replaceAll(' ', '') } : { name: plain, roll: '' };
}

/** Splits a pasted list, with a skill on each line or between commas, into rows. */
export function rowsFromText(text: string): Result<SkillRow[]> {
  const lines = withPlainMinus(text)
    .split(/\r\n?|\n|(?<=[\dD)])[,;] ?(?=\p{L})/u, 2 * MAX_SKILL_ROWS + 2)
    .filter((line) => line.trim());
  if (lines.length > MAX_SKILL_ROWS || text.length > 200 * MAX_SKILL_ROWS)
    return fail('limit-reached', `A list can have at most ${MAX_SKILL_ROWS} rows.`);
  return ok(lines.map(rowOf));
}

/** What each row would become, or what is wrong with it. An empty row gives `undefined`. */
export function planRows(
  state: CampaignState,
  character: string,
  rows: readonly SkillRow[],
): (Result<PlannedRow> | undefined)[] {
  const [ruleset, campaign] = [rulesetOf(state), existing(state, 'campaign', state.id)];
  const skills = state.list('skill').filter((each) => each.character === character);
  const seen = new Set<string>();
  let group: string | undefined;
  const plan = (row: SkillRow): PlannedRow => {
    const name = unwrap(checkName(row.name.replace(/:\s*$/, '')));
    if (row.roll.trim() === '' && /:\s*$/.test(row.name)) return { name: (group = name) };
    if (row.roll.trim() === '')
      throw new ResultError(
        fail('invalid-expression', 'Enter its bonus or dice. For a group, end the name with a colon.', {
          field: 'roll',
        }),
      );
    const key = `${looseName(group ?? '')}\n${looseName(name)}`;
    if (seen.has(key))
      throw new ResultError(fail('invalid-name', 'An earlier row has that name.', { field: 'name' }));
    seen.add(key);
    const inGroup = group === undefined ? undefined : findGroup(state, character, group);
    const skill = skills.find(
      (each) =>
        looseName(each.name) === looseName(name) && (group === undefined || each.group === inGroup?.id),
    );
    const base = (skill ?? inGroup)?.formula;
    const dice =
      base?.expression ?? (looseName(name) === 'initiative' ? ruleset.fight.initiativeDice : undefined);
    const typed = completeExpression(ruleset, row.roll, dice);
    const { expression, options } = inField(
      'roll',
      defineFormula(campaign, {
        expression: typed,
        options: optionsFor(ruleset, typed, base?.options ?? {}),
      }),
    );
    return { name, group, skill, formula: { expression, options } };
  };
  return rows.map((row) => (`${row.name}${row.roll}`.trim() === '' ? undefined : attempt(() => plan(row))));
}

/** Adds or updates a skill for each row, as one action. */
export function saveRows(character: string, rows: readonly SkillRow[]): Command {
  return batched((batch) => {
    for (const planned of planRows(batch.state, character, rows)) {
      if (!planned) continue;
      const { name, group, formula, skill } = unwrap(planned);
      if (!formula) groupNamed(batch, character, name);
      else if (skill) batch.run(editSkill(skill.id, { formula }));
      else
        batch.run(
          createSkill(character, {
            name,
            formula,
            group: group === undefined ? null : groupNamed(batch, character, group),
          }),
        );
    }
  });
}

function findGroup(state: CampaignState, character: string, name: string): SkillGroup | undefined {
  return state
    .list('skillGroup')
    .find((each) => each.character === character && looseName(each.name) === looseName(name));
}

/** The id of the character's group of this name, which is created if there is none. */
export function groupNamed(batch: CommandBatch, character: string, name: string): string {
  return (
    findGroup(batch.state, character, name)?.id ??
    batch.make(createGroup(character, { name, formula: groupFormula(batch.state, {}) }))
  );
}
