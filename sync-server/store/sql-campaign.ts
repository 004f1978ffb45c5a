import { sql, type Kysely, type RawBuilder, type Selectable } from 'kysely';
import type { Audience } from '../../src/domain/changes/audience.js';
import { ROLL_LOG, type Change } from '../../src/domain/changes/change.js';
import type { Feed } from '../../src/sync/feed.js';
import { SqlArrivals } from './sql-arrivals.js';
import type { CampaignReader, CampaignSummary, FeedHead, LogRow } from './store.js';
import type { Tables } from './tables.js';

export type SummaryRow = Pick<
  Selectable<Tables['campaigns']>,
  'size' | 'joins' | 'deleted_at' | 'removals_encrypted'
>;

/**
 * Reads a campaign's rows, for one request. The frequent queries are written as SQL, because building them with
 * Kysely takes longer than running them.
 */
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
      .select(['size', 'joins', 'deleted_at', 'removals_encrypted'])
      .where('id', '=', this.id)
      .executeTakeFirst();
    return row && summaryOf(row);
  }

  feeds(): Promise<FeedHead[]> {
    return (this.heads ??= sql<FeedHead>`
      select feed, head, digest, highest_stamp as "highestStamp" from feeds where campaign = ${this.id}
    `
      .execute(this.db)
      .then(({ rows }) => rows));
  }

  async page(feed: Feed, low: number, high: number): Promise<Change[]> {
    const { rows } = await sql<{ body: string }>`select body ${this.range(feed, low, high)}`.execute(this.db);
    return rows.map(changeOf);
  }

  async sizes(feed: Feed, low: number, high: number): Promise<number[]> {
    const query = sql<{ size: number }>`select length(body) as size ${this.range(feed, low, high)}`;
    return (await query.execute(this.db)).rows.map(({ size }) => size);
  }

  async changesOf(entity: string): Promise<Change[]> {
    const { rows } = await sql<{ body: string }>`
      select body from changes where campaign = ${this.id} and entity = ${entity}
    `.execute(this.db);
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

  private range(feed: Feed, low: number, high: number): RawBuilder<unknown> {
    return sql`
      from changes where campaign = ${this.id} and feed = ${feed} and number > ${low} and number <= ${high}
      order by number
    `;
  }
}

export function summaryOf(row: SummaryRow): CampaignSummary {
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
