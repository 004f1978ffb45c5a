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
const WORTH_KEEPING = 8000;

/** One entity, folded for admission. */
export interface FoldedEntity {
  readonly view: View;
  /** The length of its changes as JSON, in all and by author. */
  readonly size: number;
  readonly sizeByAuthor: Readonly<Record<string, number>>;
}

interface Entry extends FoldedEntity {
  readonly heads: readonly FeedHead[];
}

/**
 * Keeps the entities that have a long history, so that a push does not fold that history again. An entry is
 * checked against the feeds' digests on every use, so neither a restore nor another server can leave it stale.
 */
export class EntityCache {
  private readonly entries: LRUCache<string, Entry>;

  constructor(maxSize = 24 * MEGABYTE) {
    this.entries = new LRUCache<string, Entry>({ maxSize, sizeCalculation: sizeInMemory });
  }

  /** `reading` is told the size of whatever has to be read from the database. */
  async load(
    campaign: CampaignReader,
    kind: Kind,
    id: string,
    reading: (size: number) => void,
  ): Promise<FoldedEntity> {
    const key = `${campaign.id} ${viewKey(kind, id)}`;
    const kept = this.entries.get(key);
    let entity = kept && (await caughtUp(campaign, kept, reading));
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
    if (entity.size >= WORTH_KEEPING)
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

/** Returns nothing where the entity has to be folded from the start, or where that would read less. */
async function caughtUp(
  campaign: CampaignReader,
  kept: Entry,
  reading: (size: number) => void,
): Promise<FoldedEntity | undefined> {
  const { kind, id } = kept.view;
  const news: Change[] = [];
  let read = 0;
  const hasGrown = await readNewChanges(campaign, kept.heads, await mainHeadsOf(campaign), (page) => {
    news.push(...page.filter(({ entity }) => entity === id));
    read += JSON.stringify(page).length;
    return read <= kept.size;
  });
  reading(read);
  if (!hasGrown) return undefined;
  const own = news.filter((each) => kindOf(each) === kind);
  // No right depends on the order of hits or turns, so a late one or an undo need not cost a whole fold.
  const view =
    foldOnto(kept.view, own) ?? (KINDS[kind].isReplayed ? own.reduce(foldNext, kept.view) : undefined);
  return view && withSizes({ ...kept, view }, news);
}
