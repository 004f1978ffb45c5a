import { highestFace, lowestFace } from '../die.js';
import { clampFace, matches, scoreOf, type DiceTerm } from '../notation-tree.js';
import { chanceOf, given, NEGLIGIBLE, uniform, type Calculator, type Chances } from './chances.js';
import type { Distribution } from './distribution.js';
import { keptSum, type Ranks } from './kept-sum.js';

const NOTHING: Chances = { values: [], weights: [] };

/** Stands for "as far as one likes" when looking for the ends of a compounded die. */
const FAR = Number.MAX_SAFE_INTEGER;

/**
 * A term has one `last` die for each that was asked for. Exploding adds a `link` die before it with the
 * chance `goesOn`, again and again. Rerolls are already worked into both.
 */
interface Dice {
  readonly last: Chances;
  readonly link: Chances;
  readonly goesOn: number;
  /** The values that a last die can have, with `FAR` for an endless side. */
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

/** Every sum of a chain as far as the term's comparisons go, even those too unlikely to have a chance kept. */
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

/** Takes each number of exploded dice in turn, with its negative binomial chance. */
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

/** An end is reached with all last dice alike and all links alike, so only those are tried. */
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
  // Beyond this many links, more of them change no ranks that matter.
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
