import { looseName } from '../../domain/changes/names.js';

/** Pairs things off by name, each once, so that two of one name in a file match two that exist. */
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
