import { highestFace, lowestFace, type Sides } from './die.js';
import type { Comparison, DiceRules, DiceTerm, Selection } from './notation-tree.js';
import type { Scanner } from './scanner.js';

const REROLLS = ['rr', 'ro', 'r'];
const RELATIONS = ['<=', '>=', '<', '>', '='] as const;

type OpenTerm = DiceRules & Pick<DiceTerm, 'kind' | 'count' | 'sides'>;

/** Reads the rules that follow a term's dice, in whatever order they are written. */
export function parseDiceRules(scanner: Scanner, count: number, sides: Sides): DiceTerm {
  // Initializing every field gives all terms the same hidden class, which JS engines read much faster.
  const term: OpenTerm = {
    kind: 'dice',
    count,
    sides,
    floor: undefined,
    cap: undefined,
    explode: undefined,
    reroll: undefined,
    selections: undefined,
    success: undefined,
    failure: undefined,
    criticalFrom: undefined,
  };
  while (!scanner.isAtEnd && takeRule(scanner, term));
  return term;
}

/** Parses one rule into `term`, and returns whether a rule was found. */
function takeRule(scanner: Scanner, term: OpenTerm): boolean {
  const start = scanner.position;
  switch (scanner.next) {
    case 'k':
    case 'd':
    case 'p': {
      const selection = takeSelection(scanner);
      if (selection) term.selections = term.selections ? [...term.selections, selection] : [selection];
      return selection !== undefined;
    }
    case '!':
    case 'e':
    case 'x': {
      if (scanner.next === 'x') refuseProduct(scanner);
      const compound = scanner.next === '!' && scanner.afterNext === '!';
      scanner.skip(compound ? 2 : 1);
      const on = takeComparison(scanner) ?? { relation: '=', bound: highestFace(term.sides) };
      if (term.explode) refuseSecond(scanner, start);
      term.explode = { compound, on };
      return true;
    }
    case 'r': {
      const { once, on } = takeReroll(scanner, term);
      if (term.reroll && term.reroll.once !== once) refuseSecond(scanner, start);
      term.reroll = { once, on: [...(term.reroll?.on ?? []), on] };
      return true;
    }
    case 'm':
      return addRule(scanner, term, start, takeLimit(scanner));
    case 'c':
    case 'f':
    case '<':
    case '>':
    case '=':
      return addRule(scanner, term, start, takeCount(scanner));
    default:
      return false;
  }
}

/** A book's `1d10x10` multiplies, where Foundry's explodes on a 10. */
function refuseProduct(scanner: Scanner): void {
  const [found, number] = scanner.match(/^x(\d+)/i) ?? [];
  if (!found) return;
  const start = scanner.position;
  scanner.skip(found.length);
  scanner.refuseAmbiguous('An x multiplies in books, and explodes in Foundry.', start, [
    `*${number}`,
    `!${number}`,
  ]);
}

function takeReroll(scanner: Scanner, { count, sides }: OpenTerm): { once: boolean; on: Comparison } {
  const start = scanner.position;
  const spelling = scanner.takeAny(REROLLS);
  if (scanner.match(/^!=/)) scanner.refuse('Name the faces to roll again with = < or >');
  // In Foundry, `r1=2` rerolls at most one die that shows a 2. In Roll20 it rerolls the 1s and counts the 2s.
  const [found, rest = ''] = (spelling === 'r' && scanner.match(/^1((?:=|<=?)\d+)/)) || [];
  if (found) {
    scanner.skip(found.length);
    if (count === 1 && rest === '=1') return { once: true, on: { relation: '=', bound: 1 } };
    scanner.refuseAmbiguous('Foundry rerolls here, and Roll20 also counts.', start, [
      `ro${rest}`,
      `r1cs${rest}`,
    ]);
  }
  return {
    once: spelling === 'ro',
    on: takeComparison(scanner) ?? { relation: '=', bound: lowestFace(sides) },
  };
}

function addRule(scanner: Scanner, term: OpenTerm, start: number, rule: DiceRules | undefined): boolean {
  if (rule && Object.keys(rule).some((name) => term[name as keyof DiceRules] !== undefined))
    refuseSecond(scanner, start);
  Object.assign(term, rule);
  return rule !== undefined;
}

function refuseSecond(scanner: Scanner, start: number): never {
  return scanner.refuse('These dice already have such a rule', start);
}

function takeLimit(scanner: Scanner): DiceRules | undefined {
  if (scanner.takeAny(['min', 'mi'])) return { floor: scanner.needNumber('the lowest value') };
  if (scanner.takeAny(['max', 'ma'])) return { cap: scanner.needNumber('the highest value') };
  return undefined;
}

function takeCount(scanner: Scanner): DiceRules | undefined {
  const counted = scanner.takeAny(['cs', 'f']) ?? (startsRelation(scanner) ? 'cs' : undefined);
  if (!counted) return undefined;
  const comparison = takeComparison(scanner) ?? scanner.refuse('Expected the faces to count');
  return counted === 'cs' ? { success: comparison } : { failure: comparison };
}

/** `k` alone keeps the highest and `d` alone drops the lowest. `p` also drops, but needs an `h` or `l`. */
function takeSelection(scanner: Scanner): Selection | undefined {
  const letter = scanner.next;
  const second = scanner.afterNext;
  const hasEnd = second === 'h' || second === 'l';
  if (letter === 'p' && !hasEnd) return undefined;
  scanner.skip(hasEnd ? 2 : 1);
  const end = (hasEnd ? second === 'h' : letter === 'k') ? 'highest' : 'lowest';
  return { verb: letter === 'k' ? 'keep' : 'drop', end, count: scanner.takeNumber() ?? 1 };
}

function takeComparison(scanner: Scanner): Comparison | undefined {
  const relation = startsRelation(scanner) ? scanner.takeAny(RELATIONS) : undefined;
  if (!relation) {
    const bound = scanner.takeNumber();
    return bound === undefined ? undefined : { relation: '=', bound };
  }
  const negative = scanner.take('-');
  const size = scanner.needNumber('a number to compare with');
  return { relation, bound: negative ? 0 - size : size };
}

function startsRelation(scanner: Scanner): boolean {
  const next = scanner.next;
  return next === '<' || next === '>' || next === '=';
}
