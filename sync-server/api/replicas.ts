import { canRead, privateAudienceOf, type Actor } from '../../src/domain/campaign/audience.js';
import { CampaignState, viewKey } from '../../src/domain/campaign/campaign-state.js';
import { kindOf, type Change } from '../../src/domain/campaign/change.js';
import type { Kind, View } from '../../src/domain/campaign/entities.js';
import { foldEntity, foldOnto } from '../../src/domain/campaign/fold.js';
import { addToDigest, audienceOf, EMPTY_DIGEST, isRollFeed, type Feed } from '../../src/sync/feed.js';
import type { CampaignReader, FeedHead } from '../store/store.js';
import { rollLogOf } from '../sync/ledger.js';

/** The replicas that were used longest ago go when all together stand for more changes than this. */
const MAX_CHANGES = 200_000;

interface Replica {
  readonly state: CampaignState;
  readonly heads: readonly FeedHead[];
}

/**
 * A campaign folded as one member's device would have it, so that a command cannot draw on a secret. It
 * is kept between requests and checked against the digests in each, so a restore cannot leave it stale.
 */
export class Replicas {
  private readonly kept = new Map<string, Replica>();
  private weight = 0;

  constructor(private readonly capacity = MAX_CHANGES) {}

  async stateFor(campaign: CampaignReader, reader: Actor): Promise<CampaignState> {
    const readable = (await campaign.feeds()).filter(({ feed }) => canRead(reader, audienceOf(feed)));
    const heads = readable.filter(({ feed }) => !isRollFeed(feed));
    const key = `${campaign.id} ${privateAudienceOf(reader)}`;
    const empty = { state: new CampaignState(campaign.id), heads: [] };
    let before = this.kept.get(key) ?? empty;
    let news = await newsSince(before.heads, heads, campaign);
    if (!news) news = await newsSince((before = empty).heads, heads, campaign);
    if (!news) throw new Error(`The changes of campaign ${campaign.id} do not match their digests.`);

    const views: View[] = [];
    for (const changes of byEntity(news)) {
      const [kind, id] = [kindOf(changes[0]) as Kind, changes[0].entity];
      const view = before.state.view(kind, id);
      const whole = async (): Promise<Change[]> =>
        (await campaign.changesOf(id)).filter(
          (each) => kindOf(each) === kind && canRead(reader, each.audience),
        );
      views.push(
        view
          ? (foldOnto(view, changes) ?? foldEntity(kind, id, await whole()))
          : foldEntity(kind, id, changes),
      );
    }
    const state = before.state.with([...views, rollLogOf(readable)]);
    this.keep(key, { state, heads });
    return state;
  }

  private keep(key: string, replica: Replica): void {
    this.drop(key);
    this.kept.set(key, replica);
    this.weight += weightOf(replica);
    for (const oldest of this.kept.keys()) {
      if (this.weight <= this.capacity || oldest === key) break;
      this.drop(oldest);
    }
  }

  private drop(key: string): void {
    const replica = this.kept.get(key);
    if (replica) this.weight -= weightOf(replica);
    this.kept.delete(key);
  }
}

function weightOf({ heads }: Replica): number {
  return heads.reduce((sum, { head }) => sum + head, 0);
}

/** Nothing if the feeds have done anything but grow. */
async function newsSince(
  before: readonly FeedHead[],
  now: readonly FeedHead[],
  campaign: CampaignReader,
): Promise<Change[] | undefined> {
  const known = new Map<Feed, FeedHead>(before.map((each) => [each.feed, each]));
  const pages: Change[][] = [];
  for (const { feed, head, digest } of now) {
    const from = known.get(feed) ?? { head: 0, digest: EMPTY_DIGEST };
    const page = head > from.head ? await campaign.page(feed, from.head, head) : [];
    if (addToDigest(from.digest, page) !== digest) return undefined;
    known.delete(feed);
    pages.push(page);
  }
  return known.size === 0 ? pages.flat() : undefined;
}

function byEntity(changes: readonly Change[]): Iterable<[Change, ...Change[]]> {
  const groups = new Map<string, [Change, ...Change[]]>();
  for (const change of changes) {
    const key = viewKey(kindOf(change), change.entity);
    if (!groups.get(key)?.push(change)) groups.set(key, [change]);
  }
  return groups.values();
}
