import type { RollDefinition, Roller, RollRecipe } from './ruleset.js';

/** A constructor that returns an object makes a subclass put its fields on that object. */
const ReturnsItsArgument = function (object: object): object {
  return object;
} as unknown as new (object: object) => object;

/**
 * Lets a fresh definition keep its roller, so that rolling it does not read it a second time. A private
 * field is unseen by JSON, copies and comparisons, and costs a fraction of an entry in a `WeakMap`.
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
