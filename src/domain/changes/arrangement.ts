export interface Arranged {
  readonly id: string;
  /** The stamp of the change that created the item. */
  readonly created: number;
  /** The sort key, set when the item is moved. Until then the item sorts by `created`. */
  readonly position?: number;
}

function placeOf({ position, created }: Arranged): number {
  return position ?? created;
}

export function compareArranged(a: Arranged, b: Arranged): number {
  return placeOf(a) - placeOf(b) || (a.id < b.id ? -1 : 1);
}

/**
 * The new positions that put an item at `index` among `others`. Usually only that item gets a position, so
 * concurrent moves both survive. If no number fits between its neighbours, all items are renumbered.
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
