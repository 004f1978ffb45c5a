import { chainedTo, rollChain, type Chain, type Die, type DrawFace } from './die.js';
import { clampFace, matches, scoreOf, type DiceTerm, type Selection } from './notation-tree.js';
import type { Outcome, Part } from './outcome.js';

/** What is kept, dropped, rerolled or counted as one: a die, or the dice of a compounded explosion. */
type Unit = Die[];

/** Rolls one term. Its dice come back in the order in which they were drawn. */
export function rollDiceTerm(term: DiceTerm, sign: number, draw: DrawFace): Outcome {
  return new TermRoll(term, draw).run(sign);
}

class TermRoll {
  private readonly dice: Die[] = [];
  private stopped = false;

  constructor(
    private readonly term: DiceTerm,
    private readonly draw: DrawFace,
  ) {}

  run(sign: number): Outcome {
    const first = Array.from({ length: this.term.count }, () => this.record(this.draw(this.term.sides)));
    const units = first.flatMap((die) => this.explode(die)).flatMap((unit) => this.reroll(unit));
    for (const selection of this.term.selections ?? []) this.select(units, selection);
    const parts = units.flatMap((unit) => this.count(unit, sign));
    return { parts, dice: this.dice, marks: this.stopped ? ['chain-stopped'] : [] };
  }

  private record(face: number): Die {
    const die = { sides: this.term.sides, face };
    this.dice.push(die);
    return die;
  }

  private chain(role: string, goesOn: (value: number) => boolean): Chain {
    const chain = rollChain(this.draw, this.term.sides, role, (face) => goesOn(clampFace(this.term, face)));
    this.stopped ||= chain.stopped;
    return chain;
  }

  private valueOf(unit: Unit): number {
    return unit.reduce((sum, die) => sum + clampFace(this.term, die.face), 0);
  }

  private explode(die: Die): Unit[] {
    const rule = this.term.explode;
    if (!rule || !matches(rule.on, this.valueOf([die]))) return [[die]];
    const { faces } = this.chain('Extra die', (value) => matches(rule.on, value));
    const added = chainedTo(
      die,
      this.dice,
      faces.map((face) => ({ sides: die.sides, face, added: true })),
    );
    this.dice.push(...added);
    const all = [die, ...added];
    return rule.compound ? [all] : all.map((each) => [each]);
  }

  private reroll(unit: Unit): Unit[] {
    const rule = this.term.reroll;
    if (!rule) return [unit];
    const again = (value: number): boolean => rule.on.some((comparison) => matches(comparison, value));
    if (!again(this.valueOf(unit))) return [unit];
    const { faces } = this.chain('Reroll', (value) => !rule.once && again(value));
    const tries = [unit, ...faces.map((face) => [this.record(face)])];
    for (const die of tries.slice(0, -1).flat()) Object.assign(die, { removed: true, phase: 'rerolled' });
    return tries;
  }

  private select(units: Unit[], { verb, end, count }: Selection): void {
    const direction = end === 'highest' ? -1 : 1;
    const ranked = units
      .filter((unit) => !unit.some((die) => die.removed))
      .sort((a, b) => direction * (this.valueOf(a) - this.valueOf(b)));
    const dropped = verb === 'keep' ? ranked.slice(count) : ranked.slice(0, count);
    for (const die of dropped.flat()) die.removed = true;
  }

  private count(unit: Unit, sign: number): Part[] {
    const { success } = this.term;
    const total = this.valueOf(unit);
    return unit.map((die, index) => {
      die.contribution = 0;
      if (die.removed) return { note: `${die.face} ${die.phase ?? 'dropped'}` };
      if (success && index > 0) return { note: `and ${die.face}` };
      const worth = scoreOf(this.term, success ? total : this.valueOf([die]));
      die.contribution += sign * worth;
      return {
        value: die.contribution,
        ...((success ?? worth !== die.face) && { note: `rolled ${die.face}` }),
      };
    });
  }
}
