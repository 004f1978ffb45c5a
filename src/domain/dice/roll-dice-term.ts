import { chainedTo, MAX_CHAIN, rollChain, type Die, type DrawFace } from './die.js';
import { clampFace, isPlain, matches, scoreOf, type DiceTerm, type Selection } from './notation-tree.js';
import { plainPart, type Mark, type Part } from './outcome.js';

/** The state of a roll in progress. `dice` is in the order of rolling. */
export interface RollState {
  readonly draw: DrawFace;
  readonly dice: Die[];
  readonly marks: Mark[];
  /** How many more dice the roll's explosions and rerolls may add. */
  extraDiceLeft: number;
}

/** A single die, or all dice of a compounded explosion, which are kept, dropped or rerolled together. */
interface Unit {
  readonly die: Die;
  readonly compounded?: readonly Die[];
  readonly value: number;
}

/** Rolls one term, appending its dice to `thrown` and its breakdown to `parts`. */
export function rollDiceTerm(thrown: RollState, term: DiceTerm, sign: number, parts: Part[]): void {
  if (!isPlain(term)) return new TermRoll(thrown, term).run(sign, parts);
  const { draw, dice } = thrown;
  const { sides } = term;
  for (let count = 0; count < term.count; count++) {
    const face = draw(sides);
    const contribution = 0 + sign * face;
    dice.push({ sides, face, contribution });
    parts.push(plainPart(contribution));
  }
}

class TermRoll {
  constructor(
    private readonly thrown: RollState,
    private readonly term: DiceTerm,
  ) {}

  run(sign: number, parts: Part[]): void {
    const { term } = this;
    let units: Unit[] = [];
    while (units.length < term.count) units.push(this.record(this.thrown.draw(term.sides)));
    if (term.explode) units = this.exploded(units, term.explode);
    if (term.reroll) units = units.flatMap((unit) => this.reroll(unit));
    if (term.selections) for (const selection of term.selections) select(units, selection);
    for (const unit of units) {
      parts.push(this.count(unit.die, unit, sign));
      if (unit.compounded) for (const die of unit.compounded) parts.push(this.count(die, unit, sign));
    }
  }

  private record(face: number): Unit {
    const die = { sides: this.term.sides, face, contribution: 0 };
    this.thrown.dice.push(die);
    return { die, value: clampFace(this.term, face) };
  }

  private chain(role: string, goesOn: (value: number) => boolean): number[] {
    const { draw, marks, extraDiceLeft } = this.thrown;
    const { faces, stopped } = rollChain(
      draw,
      this.term.sides,
      role,
      (face) => goesOn(clampFace(this.term, face)),
      Math.min(MAX_CHAIN, extraDiceLeft),
    );
    this.thrown.extraDiceLeft -= faces.length;
    if (stopped && marks.length === 0) marks.push('chain-stopped');
    return faces;
  }

  private exploded(first: readonly Unit[], { on, compound }: NonNullable<DiceTerm['explode']>): Unit[] {
    const units: Unit[] = [];
    for (const unit of first) {
      if (!matches(on, unit.value)) {
        units.push(unit);
        continue;
      }
      const faces = this.chain('Extra die', (value) => matches(on, value));
      const chain = faces.map((face) => ({ sides: unit.die.sides, face, added: true, contribution: 0 }));
      const added = chainedTo(unit.die, this.thrown.dice, chain);
      this.thrown.dice.push(...added);
      const all = [unit, ...added.map((die) => ({ die, value: clampFace(this.term, die.face) }))];
      if (compound)
        units.push({
          die: unit.die,
          compounded: added,
          value: all.reduce((sum, { value }) => sum + value, 0),
        });
      else units.push(...all);
    }
    return units;
  }

  private reroll(unit: Unit): Unit[] {
    const { on, once } = this.term.reroll as NonNullable<DiceTerm['reroll']>;
    const again = (value: number): boolean => on.some((comparison) => matches(comparison, value));
    if (!again(unit.value)) return [unit];
    const faces = this.chain('Reroll', (value) => !once && again(value));
    const tries = [unit, ...faces.map((face) => this.record(face))];
    for (const { die, compounded = [] } of tries.slice(0, -1))
      for (const each of [die, ...compounded]) Object.assign(each, { removed: true, phase: 'rerolled' });
    return tries;
  }

  private count(die: Die, unit: Unit, sign: number): Part {
    const { term } = this;
    if (die.removed) return { note: die.face + (die.phase ? ' rerolled' : ' dropped') };
    if (term.success && die !== unit.die) return { note: `and ${die.face}` };
    const worth = scoreOf(term, term.success ? unit.value : clampFace(term, die.face));
    const value = (die.contribution = 0 + sign * worth);
    return term.success || worth !== die.face ? { value, note: `rolled ${die.face}` } : plainPart(value);
  }
}

/** Up to this many dice, insertion sort is faster than the built-in sort. */
const INSERTION_SORT_LIMIT = 16;

/** Sorts units by value, in place. The sort is stable. */
function ranked(units: Unit[], direction: number): Unit[] {
  if (units.length > INSERTION_SORT_LIMIT) return units.sort((a, b) => direction * (a.value - b.value));
  for (let next = 1; next < units.length; next++) {
    const unit = units[next] as Unit;
    let place = next;
    for (; place > 0 && direction * (unit.value - (units[place - 1] as Unit).value) < 0; place--)
      units[place] = units[place - 1] as Unit;
    units[place] = unit;
  }
  return units;
}

function select(units: readonly Unit[], { verb, end, count }: Selection): void {
  const left: Unit[] = [];
  for (const unit of units) if (!unit.die.removed) left.push(unit);
  ranked(left, end === 'highest' ? -1 : 1);
  const past = verb === 'keep' ? left.length : Math.min(count, left.length);
  for (let rank = verb === 'keep' ? count : 0; rank < past; rank++) {
    const { die, compounded } = left[rank] as Unit;
    die.removed = true;
    if (compounded) for (const each of compounded) each.removed = true;
  }
}
