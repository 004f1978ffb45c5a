export interface Arranged {
  readonly id: string;
  /** The stamp of its creation. */
  readonly created: number;
  /** Set by moving it. Until then it stands where its creation put it. */
  readonly position?: number;
}

function placeOf({ position, created }: Arranged): number {
  return position ?? created;
}

export function compareArranged(a: Arranged, b: Arranged): number {
  return placeOf(a) - placeOf(b) || (a.id < b.id ? -1 : 1);
}

/**
 * The new positions that put one item at an index among the others. Usually only it moves, so two
 * people's moves both hold. Where its neighbours leave no room between them, all are numbered anew.
 */
export function positionsFor(id: string, index: number, others: readonly Arranged[]): Map<string, number> {
  const [before, after] = [others[index - 1], others[index]].map((item) => item && placeOf(item));
  const low = before ?? (after ?? 0) - 2;
  const high = after ?? low + 2;
  const middle = (low + high) / 2;
  if (middle > low && middle < high) return new Map([[id, middle]]);
  const ids = others.map((item) => item.id).toSpliced(index, 0, id);
  return new Map(ids.map((each, place) => [each, place]));
}
