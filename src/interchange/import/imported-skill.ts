import { defineFormula, type FormulaInput } from '../../domain/campaign/sheet/formula.js';
import { checkName } from '../../domain/changes/names.js';
import { andThen, ok, type Result } from '../../domain/result.js';
import type { ImportedSkill } from './imported.js';

/** Validates a skill as the skill form does, except that a negative modifier only sets `isNegative`. */
export function importedSkill(
  ruleset: string,
  name: string,
  group: string | null,
  formula: FormulaInput,
): Result<ImportedSkill> {
  return andThen(checkName(name), (cleaned) =>
    andThen(defineFormula({ ruleset, allowNegativeModifiers: true }, formula), ({ expression, options }) =>
      ok({
        name: cleaned,
        group,
        formula: { expression, options },
        isNegative: !defineFormula({ ruleset }, formula).ok,
      }),
    ),
  );
}
