import { admit, type Verdict } from '../../src/domain/campaign/admit.js';
import type { Actor } from '../../src/domain/campaign/audience.js';
import { viewKey } from '../../src/domain/campaign/campaign-state.js';
import { kindOf, ROLL_LOG, type Change } from '../../src/domain/campaign/change.js';
import type { Entities, Kind, Lookup, View } from '../../src/domain/campaign/entities.js';
import { foldEntity, foldNext } from '../../src/domain/campaign/fold.js';
import { audienceOf, isRollFeed } from '../../src/sync/feed.js';
import type { CampaignReader, FeedHead } from '../store/store.js';

/**
 * Folds the entities that one request touches, and no others. No view outlives the request, so none
 * can disagree with the database.
 */
export class Ledger {
  private readonly views = new Map<string, View>();

  constructor(private readonly campaign: CampaignReader) {}

  async get<K extends Kind>(kind: K, id: string): Promise<Entities[K] | undefined> {
    const { value } = await this.view(kind, id);
    return value?.deleted ? undefined : value;
  }

  view<K extends Kind>(kind: K, id: string): Promise<View<K>> {
    return this.load(kind, id) as Promise<View<K>>;
  }

  /** The views that have been asked for so far. */
  loaded(): View[] {
    return [...this.views.values()];
  }

  /** The domain's judge cannot wait for a database, so it is asked again until it has missed nothing. */
  async judge(change: Change, actor: Actor): Promise<Verdict> {
    for (;;) {
      const missed: [Kind, string][] = [];
      const lookup: Lookup = {
        view: <K extends Kind>(kind: K, id: string) => {
          const view = this.views.get(viewKey(kind, id));
          if (!view) missed.push([kind, id]);
          return view as View<K> | undefined;
        },
      };
      const verdict = admit(change, actor, lookup);
      if (missed.length === 0) return verdict;
      for (const [kind, id] of missed) await this.load(kind, id);
    }
  }

  /**
   * Counts an admitted change, which is not stored yet, for those that are judged after it. It is put last
   * whatever its stamp: no right of whoever pushes it hangs on that, and a refold each would stall the server.
   */
  async add(change: Change): Promise<void> {
    if (change.entity === ROLL_LOG) return;
    const kind = kindOf(change) as Kind;
    this.views.set(viewKey(kind, change.entity), foldNext(await this.load(kind, change.entity), change));
  }

  private async load(kind: Kind, id: string): Promise<View> {
    const view =
      this.views.get(viewKey(kind, id)) ??
      (id === ROLL_LOG ? rollLogOf(await this.campaign.feeds()) : await this.fold(kind, id));
    this.views.set(viewKey(kind, id), view);
    return view;
  }

  private async fold(kind: Kind, id: string): Promise<View> {
    return foldEntity(
      kind,
      id,
      (await this.campaign.changesOf(id)).filter((each) => kindOf(each) === kind),
    );
  }
}

/** No fold reads rolls: of the log, only the stamps are known. */
export function rollLogOf(feeds: readonly FeedHead[]): View {
  const stamps = feeds.flatMap(({ feed, highestStamp }) =>
    isRollFeed(feed) ? [[audienceOf(feed), highestStamp] as const] : [],
  );
  return { kind: 'roll', id: ROLL_LOG, stamps: Object.fromEntries(stamps) };
}
