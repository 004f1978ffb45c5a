import { chanceOf, given, uniform, type Calculator, type Chances } from '../../dice/odds/chances.js';
import type { Distribution } from '../../dice/odds/distribution.js';
import { OPEN_END } from './roll-open-ended.js';

/** The distribution of an open-ended roll, before its modifier is added. */
export function openEndedOdds(fumbleRange: number, calculator: Calculator): Distribution {
  const die = uniform(1, 100);
  const chain = calculator.exploding(die, (face) => face >= OPEN_END);
  const when = (holds: (first: number) => boolean, sign: number): [number, Chances] => [
    chanceOf(die, holds),
    calculator.combine(given(die, holds), chain, (first, rest) => first + sign * rest),
  ];
  const chances = calculator.mix([
    when((first) => first <= fumbleRange, -1),
    when((first) => first > fumbleRange && first < OPEN_END, 0),
    when((first) => first >= OPEN_END, 1),
  ]);
  return { ...chances, min: fumbleRange > 0 ? -Infinity : 1, max: Infinity };
}
