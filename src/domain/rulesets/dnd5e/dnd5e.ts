import { checkDieOf, withAdvantage } from '../../dice/advantage.js';
import { describePlainDie, type Die, type DrawFace } from '../../dice/die.js';
import { checkDiceTerm, checkExpression } from '../../dice/limits.js';
import { diceTermsOf, mapDiceTerms, type Expression } from '../../dice/notation-tree.js';
import { notationOdds } from '../../dice/odds/notation-odds.js';
import type { Outcome } from '../../dice/outcome.js';
import { parseNotation } from '../../dice/parse-notation.js';
import { rollNotation } from '../../dice/roll-notation.js';
import { andThen, ok, type Result } from '../../result.js';
import { plainRoller } from '../plain-notation.js';
import type { Roller, Ruleset, Settings } from '../ruleset.js';
import { fight } from './fight.js';
import { starterSheet } from './starter-sheet.js';

export const dnd5e: Ruleset = {
  id: 'dnd5e',
  name: 'D&D 5e',
  tagline: 'd20 checks and damage dice',
  rollTypes: [{ id: 'notation', name: 'Dice expression', dice: '1d20' }],
  help: 'Any dice notation works.',
  examples: ['1d20+5', '1d8+3', '2d6+1d4+2'],
  plainRoll: '1d20',
  takesBareBonus: true,
  starterSheet,
  fight,
  usualTargets: [10, 12, 15, 18, 20, 25],
  trayDice: ['d20', 'd12', 'd10', 'd8', 'd6', 'd4'],
  options: [],
  adjustments: [
    {
      key: 'advantage',
      label: 'Advantage',
      help: 'Two d20, and the higher counts.',
      kind: 'switch',
      initial: false,
    },
    {
      key: 'disadvantage',
      label: 'Disadvantage',
      help: 'Two d20, and the lower counts.',
      kind: 'switch',
      initial: false,
    },
    {
      key: 'critical',
      label: 'Critical damage',
      help: 'Doubles the dice, not the bonus.',
      kind: 'switch',
      initial: false,
    },
  ],
  negativeModifiers: false,
  read,
  readTray: read,
  describeDie,
};

function read(text: string): Result<Roller> {
  return andThen(parseNotation(text), (notation) =>
    ok({
      definition: { ruleset: dnd5e.id, ...plainRoller(notation).definition },
      adjustable: adjustableOn(notation.root),
      roll: (draw, adjustments) => rollMarked(adjusted(notation.root, adjustments), draw),
      odds: (calculator, adjustments) => notationOdds(adjusted(notation.root, adjustments), calculator),
    }),
  );
}

function adjustableOn(root: Expression): string[] {
  if (checkDieOf(root)) return ['advantage', 'disadvantage'];
  const doubled = doubleDice(root);
  const rollable =
    diceTermsOf(doubled).every((term) => checkDiceTerm(term).ok) && checkExpression(doubled).ok;
  return rollable ? ['critical'] : [];
}

function adjusted(root: Expression, { advantage, disadvantage, critical }: Settings): Expression {
  const edge = { advantage: advantage === true, disadvantage: disadvantage === true };
  return withAdvantage(root, edge) ?? (critical ? doubleDice(root) : root);
}

function doubleDice(root: Expression): Expression {
  return mapDiceTerms(root, (term) => ({
    ...term,
    count: term.count * 2,
    selections: term.selections?.map((selection) => ({ ...selection, count: selection.count * 2 })),
  }));
}

function rollMarked(root: Expression, draw: DrawFace): Outcome {
  const outcome = rollNotation(root, draw, checkDieOf(root));
  const kept = outcome.watched?.find((die) => !die.removed);
  if (kept?.face === 20 || kept?.face === 1) {
    const mark = kept.face === 20 ? 'crit' : 'fumble';
    kept[mark] = true;
    outcome.marks.push(mark);
  }
  return outcome;
}

function describeDie(die: Die): string {
  return (die.crit ?? die.fumble) ? `Natural ${die.face}.` : describePlainDie(die);
}
