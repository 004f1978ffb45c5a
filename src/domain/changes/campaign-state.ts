import { compareArranged } from './arrangement.js';
import type { Entities, Kind, Lookup, View } from './entity.js';

export function viewKey(kind: string, id: string): string {
  return `${kind}/${id}`;
}

/** The views of one campaign, as one device knows them. Immutable. */
export class CampaignState implements Lookup {
  constructor(
    readonly id: string,
    private readonly views: ReadonlyMap<string, View> = new Map(),
  ) {}

  view<K extends Kind>(kind: K, id: string): View<K> | undefined {
    return this.views.get(viewKey(kind, id)) as View<K> | undefined;
  }

  /** An entity, unless it is deleted. */
  get<K extends Kind>(kind: K, id: string): Entities[K] | undefined {
    const value = this.view(kind, id)?.value;
    return value?.deleted ? undefined : value;
  }

  /** The entities of a kind that are not deleted, oldest first unless they were moved. */
  list<K extends Kind>(kind: K): Entities[K][] {
    return this.listWithDeleted(kind).filter(({ deleted }) => !deleted);
  }

  listWithDeleted<K extends Kind>(kind: K): Entities[K][] {
    const found: Entities[K][] = [];
    for (const view of this.views.values())
      if (view.kind === kind && view.value) found.push(view.value as Entities[K]);
    return found.sort(compareArranged);
  }

  /** Whether any entity has changes that only a later version of the app can read. */
  hasNewerChanges(): boolean {
    return [...this.views.values()].some(({ hasNewerChanges }) => hasNewerChanges);
  }

  /** A mutable copy, for callers that add many views and cannot afford a new state for each. */
  copyOfViews(): Map<string, View> {
    return new Map(this.views);
  }

  with(views: Iterable<View>): CampaignState {
    const all = this.copyOfViews();
    for (const view of views) all.set(viewKey(view.kind, view.id), view);
    return new CampaignState(this.id, all);
  }
}
