import { looseName } from '../../domain/changes/names.js';

/** Matches items by name, each at most once, so that duplicate names pair up one to one. */
export class Matcher<T extends { readonly name: string }> {
  private readonly left = new Map<string, T[]>();

  constructor(all: readonly T[]) {
    for (const each of all) {
      const key = looseName(each.name);
      (this.left.get(key) ?? this.left.set(key, []).get(key))?.push(each);
    }
  }

  take(name: string, fits: (candidate: T) => boolean = () => true): T | undefined {
    const candidates = this.left.get(looseName(name)) ?? [];
    const index = candidates.findIndex(fits);
    return index < 0 ? undefined : candidates.splice(index, 1)[0];
  }

  rest(): T[] {
    return [...this.left.values()].flat();
  }
}
