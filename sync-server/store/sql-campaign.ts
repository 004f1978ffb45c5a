import type { Kysely, Selectable, SelectQueryBuilder } from 'kysely';
import type { Audience } from '../../src/domain/changes/audience.js';
import { ROLL_LOG, type Change } from '../../src/domain/changes/change.js';
import type { Feed } from '../../src/sync/feed.js';
import { SqlArrivals } from './sql-arrivals.js';
import type { CampaignReader, CampaignSummary, FeedHead, LogRow } from './store.js';
import type { Tables } from './tables.js';

export const SUMMARY_COLUMNS = ['size', 'joins', 'deleted_at', 'removals_encrypted'] as const;
export const HEAD_COLUMNS = ['feed', 'head', 'digest', 'highest_stamp as highestStamp'] as const;

/** Reads a campaign's rows, for one request. */
export class SqlCampaign implements CampaignReader {
  readonly arrivals: SqlArrivals<Tables>;
  protected heads: Promise<FeedHead[]> | undefined;
  protected row: Promise<CampaignSummary | undefined> | undefined;

  constructor(
    protected readonly db: Kysely<Tables>,
    readonly id: string,
  ) {
    this.arrivals = new SqlArrivals(db, id);
  }

  summary(): Promise<CampaignSummary | undefined> {
    return (this.row ??= this.readSummary());
  }

  private async readSummary(): Promise<CampaignSummary | undefined> {
    const row = await this.db
      .selectFrom('campaigns')
      .select(SUMMARY_COLUMNS)
      .where('id', '=', this.id)
      .executeTakeFirst();
    return row && summaryOf(row);
  }

  feeds(): Promise<FeedHead[]> {
    return (this.heads ??= this.db
      .selectFrom('feeds')
      .select(HEAD_COLUMNS)
      .where('campaign', '=', this.id)
      .execute());
  }

  async page(feed: Feed, low: number, high: number): Promise<Change[]> {
    return (await this.range(feed, low, high).select('body').execute()).map(changeOf);
  }

  async sizes(feed: Feed, low: number, high: number): Promise<number[]> {
    const rows = await this.range(feed, low, high)
      .select(({ fn }) => fn<number>('length', ['body']).as('size'))
      .execute();
    return rows.map(({ size }) => size);
  }

  async changesOf(entity: string): Promise<Change[]> {
    const rows = await this.db
      .selectFrom('changes')
      .select('body')
      .where((where) => where.and({ campaign: this.id, entity }))
      .execute();
    return rows.map(changeOf);
  }

  async roll(id: string): Promise<Change | undefined> {
    // PostgreSQL rejects NUL characters, and no stored id contains one.
    if (id.includes('\0')) return undefined;
    const row = await this.db.selectFrom('changes').select('body').where('id', '=', id).executeTakeFirst();
    const change = row && changeOf(row);
    return change?.campaign === this.id && change.entity === ROLL_LOG ? change : undefined;
  }

  async latestRolls(limit: number, audience?: Audience, last?: Change): Promise<LogRow[]> {
    let query = this.db.selectFrom('changes').select(['body', 'stamp']).where('campaign', '=', this.id);
    query = audience ? query.where('feed', '=', `rolls/${audience}`) : query.where('entity', '=', ROLL_LOG);
    if (last) {
      const lastRow = this.db.selectFrom('changes').select('stamp').where('id', '=', last.id);
      const { stamp } = await lastRow.executeTakeFirstOrThrow();
      query = query
        .where('stamp', '<=', stamp)
        .where((where) => where('stamp', '<', stamp).or('id', '>', last.id));
    }
    const rows = await query.orderBy('stamp', 'desc').orderBy('id').limit(limit).execute();
    return rows.map((row) => ({ change: changeOf(row), time: row.stamp }));
  }

  private range(feed: Feed, low: number, high: number): SelectQueryBuilder<Tables, 'changes', object> {
    return this.db
      .selectFrom('changes')
      .where('campaign', '=', this.id)
      .where('feed', '=', feed)
      .where('number', '>', low)
      .where('number', '<=', high)
      .orderBy('number');
  }
}

export function summaryOf(
  row: Pick<Selectable<Tables['campaigns']>, (typeof SUMMARY_COLUMNS)[number]>,
): CampaignSummary {
  const { size, joins, deleted_at: deletedAt, removals_encrypted: encrypted } = row;
  return { size, joins, deleted: deletedAt !== null, hasEncryptedRemovals: encrypted === 1 };
}

export async function listCampaigns(db: Kysely<Tables>): Promise<string[]> {
  const query = db.selectFrom('campaigns').select('id').where('deleted_at', 'is', null).orderBy('created_at');
  return (await query.execute()).map(({ id }) => id);
}

function changeOf({ body }: { body: string }): Change {
  return JSON.parse(body) as Change;
}
