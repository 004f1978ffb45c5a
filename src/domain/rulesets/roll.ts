import { describePlainDie, hasFace, type Die, type DrawFace } from '../dice/die.js';
import { modifierParts, sumOf, writeParts, type Mark } from '../dice/outcome.js';
import type { RandomSource } from '../dice/random.js';
import { Abandoned, attempt, fail, orAbandon, type Result } from '../result.js';
import { rollerFor } from './define.js';
import { rulesets } from './registry.js';
import type { RollDefinition } from './ruleset.js';

export interface Roll {
  readonly total: number;
  readonly breakdown: string;
  /** In the order in which they were rolled. */
  readonly dice: Die[];
  readonly marks: Mark[];
}

/** Throws when the definition was not made by `defineSkill` or `parseDice`, or the source gives no face. */
export function rollWith(definition: RollDefinition, random: RandomSource): Roll {
  return rollDrawing(definition, (sides) => {
    const face = sides === 'F' ? random(3) - 2 : random(sides);
    if (hasFace(sides, face)) return face;
    throw new RangeError(
      `The random source must give a whole number from 1 to the number of sides, not ${face}.`,
    );
  });
}

/** Does the sums for real dice. Faces come in the order in which the rules call for them. */
export function rollWithFaces(definition: RollDefinition, faces: readonly number[]): Result<Roll> {
  return attempt(() => {
    let used = 0;
    const roll = rollDrawing(definition, (sides) => {
      const position = used++;
      const face = faces[position];
      if (face === undefined) {
        throw new Abandoned(fail('too-few-faces', `The roll needs another d${sides}.`, { position }));
      }
      if (hasFace(sides, face)) return face;
      throw new Abandoned(fail('impossible-face', `A d${sides} cannot show ${face}.`, { position }));
    });
    if (used === faces.length) return roll;
    const message = `The roll is complete after ${used} of the ${faces.length} faces.`;
    throw new Abandoned(fail('too-many-faces', message, { position: used }));
  });
}

function rollDrawing(definition: RollDefinition, draw: DrawFace): Roll {
  const { adjustments = {} } = definition;
  const { dice, marks, parts: rolled } = orAbandon(rollerFor(definition)).roll(draw, adjustments);
  const parts = [...rolled, ...modifierParts(Number(adjustments['bonus'] ?? 0))];
  const total = sumOf(parts);
  const stopped = marks.includes('chain-stopped') ? ' (chain stopped)' : '';
  return { total, breakdown: `${writeParts(parts)}${stopped} = ${total}`, dice, marks };
}

/** A sentence on what a die did in its roll. */
export function describeDie(die: Die, rulesetId: string | undefined): string {
  return rulesets.find(({ id }) => id === rulesetId)?.describeDie(die) ?? describePlainDie(die);
}
