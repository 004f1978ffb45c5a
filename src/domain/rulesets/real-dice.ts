import { hasFace, type Sides } from '../dice/die.js';
import { ResultError, attempt, fail, type Result } from '../result.js';
import { rollDrawing, type Roll } from './roll.js';
import type { RollRecipe } from './ruleset.js';

export interface WantedDie {
  readonly sides: Sides;
  /** Such as "Wild die", where it matters which die it is. */
  readonly role?: string;
}

export interface FacesSoFar {
  /** The dice that the roll has asked for. If faces ran out, the last is the die to roll next. */
  readonly asked: readonly WantedDie[];
  readonly roll: Result<Roll>;
}

/** Runs a roll on the faces of physical dice entered so far, and reports which dice it asked for. */
export function followFaces(definition: RollRecipe, faces: readonly number[]): FacesSoFar {
  const asked: WantedDie[] = [];
  const roll = attempt(() => {
    const rolled = rollDrawing(definition, (sides, role) => {
      const position = asked.push({ sides, role }) - 1;
      const face = faces[position];
      if (face === undefined)
        throw new ResultError(fail('too-few-faces', `The roll needs another d${sides}.`, { position }));
      if (hasFace(sides, face)) return face;
      throw new ResultError(fail('impossible-face', `A d${sides} cannot show ${face}.`, { position }));
    });
    if (asked.length === faces.length) return rolled;
    const message = `The roll is complete after ${asked.length} of the ${faces.length} faces.`;
    throw new ResultError(fail('too-many-faces', message, { position: asked.length }));
  });
  return { asked, roll };
}

/** Totals a roll of physical dice. `faces` must be in the order in which the rules ask for them. */
export function rollWithFaces(definition: RollRecipe, faces: readonly number[]): Result<Roll> {
  return followFaces(definition, faces).roll;
}
