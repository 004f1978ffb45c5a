import type { RollDefinition, Roller, RollRecipe } from './ruleset.js';

/** A constructor that returns an object makes a subclass put its fields on that object. */
const ReturnsItsArgument = function (object: object): object {
  return object;
} as unknown as new (object: object) => object;

/**
 * Caches a roller in a private field on its definition, so that rolling does not parse the definition again.
 * The field is invisible to JSON, copies and comparisons, and is much cheaper than a `WeakMap` entry.
 */
export class RollerCache extends ReturnsItsArgument {
  readonly #roller: Roller;

  private constructor(roller: Roller) {
    super(roller.definition);
    this.#roller = roller;
  }

  static definitionOf(roller: Roller): RollDefinition {
    return new RollerCache(roller) as unknown as RollDefinition;
  }

  static rollerOf(recipe: RollRecipe): Roller | undefined {
    return #roller in recipe ? recipe.#roller : undefined;
  }
}
