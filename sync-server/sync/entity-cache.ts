import { LRUCache } from 'lru-cache';
import { foldEntity, foldNext, foldOnto } from '../../src/domain/campaign/fold.js';
import { KINDS } from '../../src/domain/campaign/kinds.js';
import { viewKey } from '../../src/domain/changes/campaign-state.js';
import { kindOf, type Change } from '../../src/domain/changes/change.js';
import type { Kind, View } from '../../src/domain/changes/entity.js';
import { isRollFeed } from '../../src/sync/feed.js';
import type { CampaignReader, FeedHead } from '../store/store.js';
import { readNewChanges } from './read-new-changes.js';
import { MEGABYTE } from './settings.js';
import { sizeInMemory } from './size-in-memory.js';

/** An entity with less history than this, in characters, is quicker to fold than to check against the feeds. */
const MIN_CACHED_SIZE = 8000;

/** One entity, folded for admission. */
export interface FoldedEntity {
  readonly view: View;
  /** The JSON length of the entity's changes, in total and by author. */
  readonly size: number;
  readonly sizeByAuthor: Readonly<Record<string, number>>;
}

interface Entry extends FoldedEntity {
  readonly heads: readonly FeedHead[];
}

/**
 * Caches folded entities that have a long history, so that a push need not refold them. Each use checks the
 * entry against the feeds' digests, so neither a restore nor another server can leave it stale.
 */
export class EntityCache {
  private readonly entries: LRUCache<string, Entry>;

  constructor(maxSize = 24 * MEGABYTE) {
    this.entries = new LRUCache<string, Entry>({ maxSize, sizeCalculation: sizeInMemory });
  }

  /** Calls `reading` with the number of characters read from the database. */
  async load(
    campaign: CampaignReader,
    kind: Kind,
    id: string,
    reading: (size: number) => void,
  ): Promise<FoldedEntity> {
    const key = `${campaign.id} ${viewKey(kind, id)}`;
    const cached = this.entries.get(key);
    let entity = cached && (await caughtUp(campaign, cached, reading));
    if (!entity) {
      const changes = await campaign.changesOf(id);
      const view = foldEntity(
        kind,
        id,
        changes.filter((each) => kindOf(each) === kind),
      );
      entity = withSizes({ view, size: 0, sizeByAuthor: {} }, changes);
      reading(entity.size);
    }
    if (entity.size >= MIN_CACHED_SIZE)
      this.entries.set(key, { ...entity, heads: await mainHeadsOf(campaign) });
    else this.entries.delete(key);
    return entity;
  }
}

export function withSizes(entity: FoldedEntity, changes: readonly Change[]): FoldedEntity {
  const sizes = new Map(Object.entries(entity.sizeByAuthor));
  let { size } = entity;
  for (const change of changes) {
    const { length } = JSON.stringify(change);
    size += length;
    sizes.set(change.author, (sizes.get(change.author) ?? 0) + length);
  }
  return { view: entity.view, size, sizeByAuthor: Object.fromEntries(sizes) };
}

async function mainHeadsOf(campaign: CampaignReader): Promise<FeedHead[]> {
  return (await campaign.feeds()).filter(({ feed }) => !isRollFeed(feed));
}

/** Applies new changes to a cached entity. Undefined if a full refold is needed, or would read less. */
async function caughtUp(
  campaign: CampaignReader,
  cached: Entry,
  reading: (size: number) => void,
): Promise<FoldedEntity | undefined> {
  const { kind, id } = cached.view;
  const added: Change[] = [];
  let read = 0;
  const hasGrown = await readNewChanges(campaign, cached.heads, await mainHeadsOf(campaign), (page) => {
    added.push(...page.filter(({ entity }) => entity === id));
    read += JSON.stringify(page).length;
    return read <= cached.size;
  });
  reading(read);
  if (!hasGrown) return undefined;
  const own = added.filter((each) => kindOf(each) === kind);
  // Permissions do not depend on the order of hits or turns, so a late change or an undo needs no refold.
  const view =
    foldOnto(cached.view, own) ?? (KINDS[kind].isReplayed ? own.reduce(foldNext, cached.view) : undefined);
  return view && withSizes({ ...cached, view }, added);
}
