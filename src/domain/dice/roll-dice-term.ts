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
  /** The dice that a compounded explosion added to a die. They are kept, dropped or rerolled with it. */
  private compounded?: Map<Die, readonly Die[]>;

  constructor(
    private readonly thrown: RollState,
    private readonly term: DiceTerm,
  ) {}

  run(sign: number, parts: Part[]): void {
    const { term } = this;
    let dice = new Array<Die>(term.count);
    for (let index = 0; index < dice.length; index++) dice[index] = this.record(this.thrown.draw(term.sides));
    if (term.explode) dice = this.exploded(dice, term.explode);
    if (term.reroll) dice = dice.flatMap((die) => this.reroll(die));
    if (term.selections) for (const selection of term.selections) this.select(dice, selection);
    for (const die of dice) {
      parts.push(this.count(die, sign));
      const added = this.compounded?.get(die);
      if (added) for (const each of added) parts.push(this.countCompounded(each, sign));
    }
  }

  private record(face: number): Die {
    const die = { sides: this.term.sides, face, contribution: 0 };
    this.thrown.dice.push(die);
    return die;
  }

  private valueOf(die: Die): number {
    let value = clampFace(this.term, die.face);
    const added = this.compounded?.get(die);
    if (added) for (const { face } of added) value += clampFace(this.term, face);
    return value;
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

  private exploded(first: Die[], { on, compound }: NonNullable<DiceTerm['explode']>): Die[] {
    const explodes = (die: Die): boolean => matches(on, this.valueOf(die));
    // Usually no die explodes, and `flatMap` is slow even when it changes nothing.
    if (!first.some(explodes)) return first;
    return first.flatMap((die) => {
      if (!explodes(die)) return die;
      const faces = this.chain('Extra die', (value) => matches(on, value));
      const chain = faces.map((face) => ({ sides: die.sides, face, added: true, contribution: 0 }));
      const added = chainedTo(die, this.thrown.dice, chain);
      this.thrown.dice.push(...added);
      if (!compound) return [die, ...added];
      (this.compounded ??= new Map()).set(die, added);
      return die;
    });
  }

  private reroll(die: Die): Die[] {
    const { on, once } = this.term.reroll as NonNullable<DiceTerm['reroll']>;
    const again = (value: number): boolean => on.some((comparison) => matches(comparison, value));
    if (!again(this.valueOf(die))) return [die];
    const faces = this.chain('Reroll', (value) => !once && again(value));
    const tries = [die, ...faces.map((face) => this.record(face))];
    for (const tried of tries.slice(0, -1))
      for (const each of [tried, ...(this.compounded?.get(tried) ?? [])])
        Object.assign(each, { removed: true, phase: 'rerolled' });
    return tries;
  }

  /** Of equal dice, the one rolled first is the first to be kept, and the first to be dropped. */
  private select(dice: readonly Die[], { verb, end, count }: Selection): void {
    const left = dice.some(isRemoved) ? dice.filter((die) => !die.removed) : dice;
    const direction = end === 'highest' ? -1 : 1;
    // Advantage and ability scores keep all dice but one, which can be found without sorting.
    if (verb === 'keep' && left.length === count + 1) {
      let last = left[0] as Die;
      for (const die of left) if (direction * (this.valueOf(die) - this.valueOf(last)) >= 0) last = die;
      return this.drop(last);
    }
    const ranked = left.toSorted((a, b) => direction * (this.valueOf(a) - this.valueOf(b)));
    for (const die of verb === 'keep' ? ranked.slice(count) : ranked.slice(0, count)) this.drop(die);
  }

  private drop(die: Die): void {
    die.removed = true;
    const added = this.compounded?.get(die);
    if (added) for (const each of added) each.removed = true;
  }

  private count(die: Die, sign: number): Part {
    const { term } = this;
    if (die.removed) return { note: die.face + (die.phase ? ' rerolled' : ' dropped') };
    const worth = term.success ? scoreOf(term, this.valueOf(die)) : clampFace(term, die.face);
    const value = (die.contribution = 0 + sign * worth);
    return term.success || worth !== die.face ? { value, note: `rolled ${die.face}` } : plainPart(value);
  }

  private countCompounded(die: Die, sign: number): Part {
    return this.term.success && !die.removed ? { note: `and ${die.face}` } : this.count(die, sign);
  }
}

function isRemoved(die: Die): boolean {
  return die.removed === true;
}
