import { highestFace, lowestFace } from '../die.js';
import { clampFace, matches, scoreOf, type DiceTerm } from '../notation-tree.js';
import { chanceOf, given, NEGLIGIBLE, uniform, type Calculator, type Chances } from './chances.js';
import type { Distribution } from './distribution.js';
import { keptSum, type Ranks } from './kept-sum.js';

const NOTHING: Chances = { values: [], weights: [] };

/** A finite stand-in for infinity, used to find the minimum and maximum of a compounded die. */
const FAR = Number.MAX_SAFE_INTEGER;

/**
 * Models each die of a term as a chain: zero or more `link` dice that explode, each with probability
 * `goesOn`, and then a `last` die that does not. Both distributions already include rerolls.
 */
interface Dice {
  readonly last: Chances;
  readonly link: Chances;
  readonly goesOn: number;
  /** The possible values of a `last` die, with ±`FAR` for an unbounded side. */
  readonly reach: readonly number[];
}

export function termOdds(term: DiceTerm, calculator: Calculator): Distribution {
  const dice = diceOf(term, calculator);
  const score = (value: number): number => scoreOf(term, value);
  const { last, link, goesOn } = dice;
  const chances = term.selections
    ? selectedChances(term, dice, calculator)
    : calculator.repeat(
        calculator.chain(calculator.map(link, score), calculator.map(last, score), goesOn),
        term.count,
      );
  return { ...chances, ...endsOf(term, dice, calculator) };
}

function diceOf(term: DiceTerm, calculator: Calculator): Dice {
  const { explode, reroll } = term;
  const die = calculator.map(uniform(lowestFace(term.sides), highestFace(term.sides)), (face) =>
    clampFace(term, face),
  );
  const explodes = (value: number): boolean => explode !== undefined && matches(explode.on, value);
  const again = (value: number): boolean =>
    reroll?.on.some((comparison) => matches(comparison, value)) ?? false;
  const stays = (value: number): boolean => !again(value);
  const rerolled = (chances: Chances): Chances =>
    calculator.mix([
      [chanceOf(chances, stays), given(chances, stays)],
      [chanceOf(chances, again), reroll?.once ? die : given(die, stays)],
    ]);

  if (!explode?.compound) {
    const last = rerolled(given(die, (value) => !explodes(value)));
    return {
      last,
      link: rerolled(given(die, explodes)),
      goesOn: chanceOf(die, explodes),
      reach: last.values,
    };
  }
  const last = rerolled(calculator.exploding(die, explodes));
  const endless = [-FAR, FAR].filter(
    (far) => stays(far) && die.values.some((value) => explodes(value) && value * far > 0),
  );
  return {
    last,
    link: NOTHING,
    goesOn: 0,
    reach: [...last.values, ...compoundReach(term, die, explodes, calculator).filter(stays), ...endless],
  };
}

/** Every sum that a compounding die can reach up to the term's comparison bounds, however improbable. */
function compoundReach(
  term: DiceTerm,
  die: Chances,
  explodes: (value: number) => boolean,
  { budget }: Calculator,
): number[] {
  const comparisons = [term.success, term.failure, ...(term.reroll?.on ?? [])];
  const furthest = Math.max(...comparisons.map((comparison) => Math.abs(comparison?.bound ?? 0)));
  const starts = new Set([0]);
  const sums = new Set<number>();
  for (const start of starts) {
    budget.spend(100 * die.values.length);
    for (const value of die.values) {
      if (!explodes(value)) sums.add(start + value);
      else if (Math.abs(start) <= furthest) starts.add(start + value);
    }
  }
  return [...sums];
}

function keptRanks({ selections = [] }: DiceTerm, dice: number): Ranks {
  return selections.reduce<Ranks>(
    ([from, to], { verb, end, count }) => {
      const cut = end === 'highest' ? Math.min(to, from + count) : Math.max(from, to - count);
      return (verb === 'keep') === (end === 'highest') ? [from, cut] : [cut, to];
    },
    [0, dice],
  );
}

/** The odds of a term that keeps or drops dice, mixed over the negative binomial number of explosions. */
function selectedChances(term: DiceTerm, { last, link, goesOn }: Dice, calculator: Calculator): Chances {
  const { count } = term;
  const cases: [number, Chances][] = [];
  const likeliest = (count * goesOn) / (1 - goesOn);
  let log = count * Math.log1p(-goesOn);
  for (let links = 0; links <= likeliest || Math.exp(log) > NEGLIGIBLE; links++) {
    calculator.budget.spend(100);
    if (Math.exp(log) > NEGLIGIBLE) {
      const handfuls = [
        { count, die: last },
        { count: links, die: link },
      ] as const;
      const ranks = keptRanks(term, count + links);
      cases.push([
        Math.exp(log),
        keptSum(handfuls, ranks, (value) => scoreOf(term, value), calculator.budget),
      ]);
    }
    log += Math.log((goesOn * (count + links)) / (links + 1));
  }
  return calculator.mix(cases);
}

/** A term's minimum and maximum. Both occur with all `last` dice equal and all `link` dice equal. */
function endsOf(
  term: DiceTerm,
  { reach, link }: Dice,
  { budget }: Calculator,
): Pick<Distribution, 'min' | 'max'> {
  const { count, selections = [] } = term;
  const worth = (value: number, dice: number): number => {
    const score = scoreOf(term, value);
    return dice === 0 ? 0 : dice * (Math.abs(score) === FAR ? score * Infinity : score);
  };
  // More `link` dice than this make no difference to which dice the selections keep or drop.
  const enough = selections.reduce((sum, selection) => sum + selection.count, 0);
  budget.spend(enough * 100);
  const linkCounts = link.values.length > 0 ? [...uniform(0, enough).values, FAR / 2] : [0];
  let [min, max] = [Infinity, -Infinity];
  for (const links of linkCounts.map(Math.floor)) {
    const [from, to] = keptRanks(term, count + links);
    budget.spend(reach.length * (link.values.length + 1) * 10);
    for (const lastValue of reach) {
      for (const linkValue of links > 0 ? link.values : [0]) {
        const start = lastValue >= linkValue ? 0 : links;
        const lasts = Math.max(0, Math.min(to, start + count) - Math.max(from, start));
        const kept = to - from - lasts;
        const endless = kept > FAR / 4 && scoreOf(term, linkValue) !== 0;
        const total = worth(lastValue, lasts) + worth(linkValue, endless ? Infinity : kept);
        [min, max] = [Math.min(min, total), Math.max(max, total)];
      }
    }
  }
  return { min: min + 0, max: max + 0 };
}
