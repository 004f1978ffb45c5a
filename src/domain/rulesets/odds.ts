import { Budget } from '../dice/odds/budget.js';
import { Calculator } from '../dice/odds/chances.js';
import { oddsOf, shifted, type Distribution, type Odds } from '../dice/odds/distribution.js';
import { andThen, attempt, ok, unwrap, type Result } from '../result.js';
import { bonusOf } from './adjust.js';
import { rollerFor } from './define.js';
import type { RollRecipe } from './ruleset.js';

/** The probability of every total, as plain data. Ignores the limits on the number of exploding dice. */
export function distributionOf(definition: RollRecipe): Result<Distribution> {
  return attempt(() => {
    const roller = unwrap(rollerFor(definition));
    return shifted(
      roller.odds(new Calculator(new Budget()), definition.adjustments ?? {}),
      bonusOf(definition),
    );
  });
}

/** Calculates a roll's odds without sampling. Fails with `odds-too-large` if that would take too long. */
export function odds(definition: RollRecipe): Result<Odds> {
  return andThen(distributionOf(definition), (distribution) => ok(oddsOf(distribution)));
}
