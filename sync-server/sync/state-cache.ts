import { LRUCache } from 'lru-cache';
import { ONLOOKER } from '../../src/domain/campaign/encounter/queries/turn-order.js';
import { foldEntity, foldOnto } from '../../src/domain/campaign/fold.js';
import { canRead, privateAudienceOf, type Actor } from '../../src/domain/changes/audience.js';
import { CampaignState, viewKey } from '../../src/domain/changes/campaign-state.js';
import { kindOf, type Change } from '../../src/domain/changes/change.js';
import type { Kind, View } from '../../src/domain/changes/entity.js';
import { audienceOf, isRollFeed } from '../../src/sync/feed.js';
import type { CampaignReader, FeedHead } from '../store/store.js';
import { BUSY, type ReadBudget } from './read-budget.js';
import { readNewChanges } from './read-new-changes.js';
import { RequestError } from './request-error.js';
import { MEGABYTE } from './settings.js';
import { sizeInMemory } from './size-in-memory.js';

/**
 * Up to this many changes from several feeds are folded together. One action's public and secret changes have
 * overlapping stamps, so folding them feed by feed would force a refold of the whole encounter.
 */
const MAX_WAITING = 32;

/** Kinds left out of the cache: the bestiary can be large, and members can add revocations without limit. */
const SKIPPED_KINDS: readonly Kind[] = ['creature', 'token', 'access'];

/** For this long, in milliseconds, a campaign that was too large is refused without being read again. */
const REFUSAL_LIFETIME = 60_000;

/** Some of a campaign's views, as they were at these heads. */
interface Layer {
  readonly views: ReadonlyMap<string, View>;
  readonly heads: readonly FeedHead[];
  /** About how many bytes of heap the views take. */
  readonly size: number;
  /** The layer that this one was updated from. It counts towards no limit, so it is held only weakly. */
  readonly earlier?: WeakRef<Layer>;
}

const EMPTY: Layer = { views: new Map(), heads: [], size: 0 };

/**
 * Caches a campaign folded as one member's device would have it, so that a command cannot read a secret. All
 * members share a layer of public views, and each has a layer for the entities with private changes. Each use
 * checks a layer against the feeds' digests, so a restore cannot leave it stale.
 */
export class StateCache {
  private readonly layers: LRUCache<string, Layer>;
  private readonly tooLarge = new LRUCache<string, true>({ max: 1000, ttl: REFUSAL_LIFETIME });

  private loading: Promise<unknown> = Promise.resolve();

  /** One member's two layers must fit together, so each may take half of `maxSize`. */
  constructor(
    private readonly readBudget: ReadBudget,
    private readonly maxSize = 80 * MEGABYTE,
  ) {
    const sizeCalculation = ({ size, heads }: Layer): number => size + sizeInMemory(heads);
    this.layers = new LRUCache({ maxSize, sizeCalculation });
  }

  /** The state has only the kinds that the server's commands and answers read. */
  async stateFor(campaign: CampaignReader, reader: Actor): Promise<CampaignState> {
    const shared = await this.layerFor(campaign, ONLOOKER, reader);
    const own = reader === ONLOOKER ? EMPTY : await this.layerFor(campaign, reader, reader, shared);
    return new CampaignState(campaign.id, shared.views).with(own.views.values());
  }

  private async layerFor(
    campaign: CampaignReader,
    reader: Actor,
    asker: Actor,
    shared?: Layer,
  ): Promise<Layer> {
    const key = `${campaign.id} ${privateAudienceOf(reader)}`;
    const limit = this.maxSize / 2;
    const refusal = (): RequestError =>
      new RequestError(
        403,
        'campaign-too-large',
        `This campaign’s sheets and encounters pass the ${limit / MEGABYTE} MB that the server can work on. Devices still sync.`,
      );
    const checkSize = (size: number): void => {
      if (size <= limit) return;
      this.tooLarge.set(key, true);
      this.layers.delete(key);
      throw refusal();
    };
    // Reads have a budget apart from pushes, or a bot with a GM's token could use up that GM's.
    const [{ readBudget }, budgetKey] = [this, `${asker.id} reading`];
    const checkBudget = (): void => {
      if (readBudget.isSpent(campaign.id, budgetKey)) throw new RequestError(429, BUSY.code, BUSY.message);
    };
    const spend = (size: number): void => readBudget.spend(campaign.id, budgetKey, size);
    const update = { campaign, reader, shared, checkSize, spend };
    const fromCache = async (): Promise<Layer | undefined> => {
      if (this.tooLarge.has(key)) throw refusal();
      const kept = notAheadOf(await campaign.feeds(), this.layers.get(key));
      return kept && updated(kept, { ...update, checkBudget });
    };
    const keep = (layer: Layer | undefined): Layer => {
      if (!layer) throw new Error(`The changes of campaign ${campaign.id} do not match their digests.`);
      this.layers.set(key, layer);
      return layer;
    };
    const cached = await fromCache();
    if (cached) return keep(cached);
    // Load one layer at a time, since a layer that is still loading does not count towards `maxSize`.
    const load = this.loading.then(async () =>
      keep((await fromCache()) ?? (await updated({ ...EMPTY, heads: shared?.heads ?? [] }, update))),
    );
    this.loading = load.catch(() => undefined);
    return load;
  }
}

/**
 * On PostgreSQL a read's snapshot can be older than the cached layer, as when an event stream reads during the
 * next write. Going on from an earlier layer saves it from reading the whole campaign again.
 */
function notAheadOf(feeds: readonly FeedHead[], newest: Layer | undefined): Layer | undefined {
  const heads = new Map(feeds.map(({ feed, head }) => [feed, head]));
  let layer = newest;
  while (layer?.heads.some(({ feed, head }) => head > (heads.get(feed) ?? 0))) layer = layer.earlier?.deref();
  return layer;
}

interface Update {
  readonly campaign: CampaignReader;
  readonly reader: Actor;
  /** The public layer. Absent when the public layer itself is being updated. */
  readonly shared?: Layer;
  checkSize(size: number): void;
  /** Throws if the member's read budget is spent. Called before refolds, and absent on a first load. */
  checkBudget?(): void;
  spend(size: number): void;
}

/** Applies new changes to a layer. Undefined if a feed was changed other than by appending. */
async function updated(before: Layer, update: Update): Promise<Layer | undefined> {
  const { campaign, reader, shared } = update;
  const heads = (await campaign.feeds()).filter(
    ({ feed }) => !isRollFeed(feed) && canRead(reader, audienceOf(feed)),
  );
  let views: Map<string, View> | undefined;
  let { size } = before;
  const put = (key: string, view: View): void => {
    views ??= new Map(before.views);
    size += sizeInMemory(view) - (views.has(key) ? sizeInMemory(views.get(key)) : 0);
    update.checkSize(size);
    views.set(key, view);
  };
  const toRefold = new Map<string, [Kind, string]>();
  const waiting: Change[] = [];
  let { earlier } = before;
  const foldWaiting = (): void => {
    for (const [key, changes] of byEntity(waiting.splice(0))) {
      const [kind, id] = [kindOf(changes[0]) as Kind, changes[0].entity];
      const present = (views ?? before.views).get(key);
      const isOnlyShared = shared && !present && changes.every(({ audience }) => audience === 'all');
      if (SKIPPED_KINDS.includes(kind) || toRefold.has(key) || isOnlyShared) continue;
      const isFirst = !present && !shared?.views.has(key);
      const view = isFirst ? foldEntity(kind, id, changes) : present && foldOnto(present, changes);
      if (view) put(key, view);
      else toRefold.set(key, [kind, id]);
    }
  };
  const hasGrown = await readNewChanges(campaign, before.heads, heads, (page) => {
    earlier = new WeakRef(before);
    if (waiting.push(...page) > MAX_WAITING) foldWaiting();
    return true;
  });
  if (!hasGrown) return undefined;
  foldWaiting();
  if (toRefold.size > 0) update.checkBudget?.();
  for (const [key, [kind, id]] of toRefold) {
    const all = await campaign.changesOf(id);
    update.spend(sizeInMemory(all));
    const readable = all.filter((each) => kindOf(each) === kind && canRead(reader, each.audience));
    put(key, foldEntity(kind, id, readable));
  }
  return { views: views ?? before.views, heads, size, earlier };
}

function byEntity(changes: readonly Change[]): Map<string, [Change, ...Change[]]> {
  const groups = new Map<string, [Change, ...Change[]]>();
  for (const change of changes) {
    const key = viewKey(kindOf(change), change.entity);
    if (!groups.get(key)?.push(change)) groups.set(key, [change]);
  }
  return groups;
}
