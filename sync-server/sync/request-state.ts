import { admit, type Verdict } from '../../src/domain/campaign/admit.js';
import { foldEntity, foldNext } from '../../src/domain/campaign/fold.js';
import type { Actor } from '../../src/domain/changes/audience.js';
import { viewKey } from '../../src/domain/changes/campaign-state.js';
import { kindOf, ROLL_LOG, type Change } from '../../src/domain/changes/change.js';
import type { Entities, Kind, Lookup, View } from '../../src/domain/changes/entity.js';
import { audienceOf, isRollFeed } from '../../src/sync/feed.js';
import type { CampaignReader, FeedHead } from '../store/store.js';
import { EntityCache, withSizes, type FoldedEntity } from './entity-cache.js';

/** The entities that one request has loaded, including the changes that it has admitted so far. */
export class RequestState {
  /** How many characters of history this request has read. */
  sizeRead = 0;
  private readonly entities = new Map<string, FoldedEntity>();

  constructor(
    readonly campaign: CampaignReader,
    private readonly cache = new EntityCache(),
  ) {}

  async get<K extends Kind>(kind: K, id: string): Promise<Entities[K] | undefined> {
    const { value } = await this.view(kind, id);
    return value?.deleted ? undefined : value;
  }

  async view<K extends Kind>(kind: K, id: string): Promise<View<K>> {
    return (await this.load(kind, id)).view as View<K>;
  }

  loaded(): View[] {
    return [...this.entities.values()].map(({ view }) => view);
  }

  judge(change: Change, actor: Actor): Promise<Verdict> {
    return this.ask((lookup) => admit(change, actor, lookup));
  }

  /** Runs a synchronous domain query, loading the views that it missed and retrying until none is missing. */
  async ask<T>(question: (lookup: Lookup) => T): Promise<T> {
    for (;;) {
      const missed: [Kind, string][] = [];
      const answer = question({
        view: <K extends Kind>(kind: K, id: string) => {
          const entity = this.entities.get(viewKey(kind, id));
          if (!entity) missed.push([kind, id]);
          return entity?.view as View<K> | undefined;
        },
      });
      if (missed.length === 0) return answer;
      for (const [kind, id] of missed) await this.load(kind, id);
    }
  }

  /**
   * Applies an admitted but unstored change, so that later changes in the push are judged against it. It is
   * folded last whatever its stamp: the pusher's rights do not depend on order, and refolds are slow.
   */
  async add(change: Change): Promise<void> {
    if (change.entity === ROLL_LOG) return;
    const kind = kindOf(change) as Kind;
    const entity = await this.load(kind, change.entity);
    const view = foldNext(entity.view, change);
    this.entities.set(viewKey(kind, change.entity), withSizes({ ...entity, view }, [change]));
  }

  /** Refolds the stored entity with this change inserted in stamp order. */
  async foldWith(change: Change): Promise<View> {
    const kind = kindOf(change) as Kind;
    this.sizeRead += (await this.load(kind, change.entity)).size;
    const stored = (await this.campaign.changesOf(change.entity)).filter((each) => kindOf(each) === kind);
    return foldEntity(kind, change.entity, [...stored, change]);
  }

  async load(kind: Kind, id: string): Promise<FoldedEntity> {
    const { campaign } = this;
    const entity =
      this.entities.get(viewKey(kind, id)) ??
      (id === ROLL_LOG
        ? { view: rollLogOf(await campaign.feeds()), size: 0, sizeByAuthor: {} }
        : await this.cache.load(campaign, kind, id, (size) => (this.sizeRead += size)));
    this.entities.set(viewKey(kind, id), entity);
    return entity;
  }
}

/** The roll log's view. Rolls are never folded, so the view holds only each audience's highest stamp. */
export function rollLogOf(feeds: readonly FeedHead[]): View {
  const stamps = feeds.flatMap(({ feed, highestStamp }) =>
    isRollFeed(feed) ? [[audienceOf(feed), highestStamp] as const] : [],
  );
  return { kind: 'roll', id: ROLL_LOG, stamps: Object.fromEntries(stamps) };
}
