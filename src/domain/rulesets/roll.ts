import { describePlainDie, hasFace, type Die, type DrawFace } from '../dice/die.js';
import { sumOf, writeParts, type Mark } from '../dice/outcome.js';
import type { RandomSource } from '../dice/random.js';
import { unwrap } from '../result.js';
import { bonusOf } from './adjust.js';
import { rollerFor } from './define.js';
import { rulesetWithId } from './registry.js';
import type { RollRecipe } from './ruleset.js';

export interface Roll {
  readonly total: number;
  readonly breakdown: string;
  /** In the order in which they were rolled. */
  readonly dice: Die[];
  readonly marks: Mark[];
}

const NO_ADJUSTMENTS = {};

/** Throws if the definition is invalid, or if `random` returns a number that is not a face of the die. */
export function rollWith(definition: RollRecipe, random: RandomSource): Roll {
  return rollDrawing(definition, (sides) => {
    const face = sides === 'F' ? random(3) - 2 : random(sides);
    if (hasFace(sides, face)) return face;
    throw new RangeError(
      `The random source must give a whole number from 1 to the number of sides, not ${face}.`,
    );
  });
}

export function rollDrawing(definition: RollRecipe, draw: DrawFace): Roll {
  const {
    dice,
    marks,
    parts: rolled,
  } = unwrap(rollerFor(definition)).roll(draw, definition.adjustments ?? NO_ADJUSTMENTS);
  const bonus = bonusOf(definition);
  const parts = bonus === 0 ? rolled : [...rolled, { value: bonus }];
  const total = sumOf(parts);
  const equals = marks.length > 0 && marks.includes('chain-stopped') ? ' (chain stopped) = ' : ' = ';
  return { total, breakdown: writeParts(parts) + equals + total, dice, marks };
}

/** A sentence on what a die did in its roll. */
export function describeDie(die: Die, rulesetId: string | undefined): string {
  return rulesetWithId(rulesetId)?.describeDie(die) ?? describePlainDie(die);
}
