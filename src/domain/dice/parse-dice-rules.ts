import { highestFace, lowestFace, type Sides } from './die.js';
import type { Comparison, DiceRules, Selection } from './notation-tree.js';
import type { Scanner } from './scanner.js';

const SELECTIONS = {
  kh: ['keep', 'highest'],
  kl: ['keep', 'lowest'],
  k: ['keep', 'highest'],
  dh: ['drop', 'highest'],
  dl: ['drop', 'lowest'],
  d: ['drop', 'lowest'],
  ph: ['drop', 'highest'],
  pl: ['drop', 'lowest'],
} as const;

const SELECTION_SPELLINGS = Object.keys(SELECTIONS) as (keyof typeof SELECTIONS)[];

/** Reads the rules that follow a term's dice, in whatever order they are written. */
export function parseDiceRules(scanner: Scanner, sides: Sides): DiceRules {
  const rules: DiceRules = {};
  for (;;) {
    const start = scanner.position;
    const rule = takeLimit(scanner) ?? takeRepeat(scanner, sides) ?? takeCount(scanner);
    const selection = rule ? undefined : takeSelection(scanner);
    if (selection) {
      rules.selections = [...(rules.selections ?? []), selection];
    } else if (!rule) {
      return rules;
    } else if (rule.reroll && rules.reroll?.once === rule.reroll.once) {
      rules.reroll = { once: rule.reroll.once, on: [...rules.reroll.on, ...rule.reroll.on] };
    } else if (Object.keys(rule).some((name) => name in rules)) {
      scanner.refuse('These dice already have such a rule', start);
    } else {
      Object.assign(rules, rule);
    }
  }
}

function takeLimit(scanner: Scanner): DiceRules | undefined {
  if (scanner.take('min', 'mi')) return { floor: scanner.needNumber('the lowest value') };
  if (scanner.take('max', 'ma')) return { cap: scanner.needNumber('the highest value') };
  return undefined;
}

function takeRepeat(scanner: Scanner, sides: Sides): DiceRules | undefined {
  const explode = scanner.take('!!', '!', 'e', 'x');
  if (explode) {
    const on = takeComparison(scanner) ?? { relation: '=', bound: highestFace(sides) };
    return { explode: { compound: explode === '!!', on } };
  }
  const reroll = scanner.take('rr', 'ro', 'r');
  if (!reroll) return undefined;
  const on = takeComparison(scanner) ?? { relation: '=', bound: lowestFace(sides) };
  return { reroll: { once: reroll === 'ro', on: [on] } };
}

function takeCount(scanner: Scanner): DiceRules | undefined {
  const counted = scanner.take('cs', 'f') ?? (/[<>=]/.test(scanner.peek()) ? 'cs' : undefined);
  if (!counted) return undefined;
  const comparison = takeComparison(scanner) ?? scanner.refuse('Expected the faces to count');
  return counted === 'cs' ? { success: comparison } : { failure: comparison };
}

function takeSelection(scanner: Scanner): Selection | undefined {
  const spelling = scanner.take(...SELECTION_SPELLINGS);
  if (!spelling) return undefined;
  const [verb, end] = SELECTIONS[spelling];
  return { verb, end, count: scanner.takeNumber() ?? 1 };
}

function takeComparison(scanner: Scanner): Comparison | undefined {
  const relation = scanner.take('<=', '>=', '<', '>', '=');
  if (!relation) {
    const bound = scanner.takeNumber();
    return bound === undefined ? undefined : { relation: '=', bound };
  }
  const negative = scanner.take('-');
  const size = scanner.needNumber('a number to compare with');
  return { relation, bound: negative ? 0 - size : size };
}
