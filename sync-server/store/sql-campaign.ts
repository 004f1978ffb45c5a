import { sql, type Kysely, type SelectQueryBuilder } from 'kysely';
import { isCreation } from '../../src/domain/campaign/change-traits.js';
import type { Audience } from '../../src/domain/changes/audience.js';
import { ROLL_LOG, type Change } from '../../src/domain/changes/change.js';
import { addToDigest, byFeed, EMPTY_DIGEST, type Feed } from '../../src/sync/feed.js';
import { bodyOf } from './body.js';
import { queryWithRows } from './long-lists.js';
import { newArrivalKey, SqlArrivals } from './sql-arrivals.js';
import type { CampaignSummary, CampaignWriter, FeedHead, LogRow, Notice, Receipt, Usage } from './store.js';
import type { Tables } from './tables.js';

/** A campaign's rows, for one request. */
export class SqlCampaign implements CampaignWriter {
  /** Notices that the store sends when the transaction commits. */
  readonly notices: Notice[] = [];
  readonly arrivals: SqlArrivals<Tables>;
  private heads: Promise<FeedHead[]> | undefined;
  private row: Promise<CampaignSummary | undefined> | undefined;

  constructor(
    private readonly db: Kysely<Tables>,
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
    if (!row) return undefined;
    const { size, joins, deleted_at: deletedAt, removals_encrypted: encrypted } = row;
    return { size, joins, deleted: deletedAt !== null, hasEncryptedRemovals: encrypted === 1 };
  }

  feeds(): Promise<FeedHead[]> {
    return (this.heads ??= this.db
      .selectFrom('feeds')
      .select(['feed', 'head', 'digest', 'highest_stamp as highestStamp'])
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

  async retimeFutureRolls(limit: number, time: number): Promise<void> {
    await sql`
      update changes set stamp = ${time} - ahead.place
      from (
        select id, row_number() over (order by stamp desc, id) as place
        from changes where campaign = ${this.id} and entity = ${ROLL_LOG} and stamp > ${limit}
      ) ahead
      where changes.id = ahead.id
    `.execute(this.db);
  }

  async usageOf(author: string): Promise<Usage> {
    const query = this.db.selectFrom('usage').select(['size', 'creations']);
    const row = await query.where((where) => where.and({ campaign: this.id, author })).executeTakeFirst();
    return row ?? { size: 0, creations: 0 };
  }

  async noteRemovalsEncrypted(): Promise<void> {
    this.row = undefined;
    await this.db.updateTable('campaigns').set({ removals_encrypted: 1 }).where('id', '=', this.id).execute();
  }

  receipt(key: string): Promise<Receipt | undefined> {
    return this.db
      .selectFrom('receipts')
      .select(['request', 'change'])
      .where((where) => where.and({ campaign: this.id, key }))
      .executeTakeFirst();
  }

  async keepReceipt(key: string, receipt: Receipt): Promise<void> {
    await this.db
      .insertInto('receipts')
      .values({ ...receipt, campaign: this.id, key })
      .execute();
  }

  async create(now: number): Promise<void> {
    this.row = undefined;
    await this.db
      .insertInto('campaigns')
      .values({ id: this.id, created_at: now, removals_encrypted: 1, arrival_key: newArrivalKey() })
      .execute();
  }

  async known(ids: readonly string[]): Promise<Set<string>> {
    if (ids.length === 0) return new Set();
    // Ids already hash the campaign. Filtering on it too could make the planner skip the primary key.
    const rows = await queryWithRows<Tables, { id: string }>(this.db, 'select id from changes where id in', [
      ids,
    ]);
    return new Set(rows.map(({ id }) => id));
  }

  async append(changes: readonly Change[]): Promise<void> {
    if (changes.length === 0) return;
    const heads = new Map((await this.feeds()).map((head) => [head.feed, head]));
    const [arrivals, key] = [await this.arrivals.numbersFor(changes), newArrivalKey()];
    const rows: (string | number | null)[][] = [];
    for (const [feed, own] of byFeed(changes)) {
      const { head = 0, digest = EMPTY_DIGEST, highestStamp = 0 } = heads.get(feed) ?? {};
      for (const [index, change] of own.entries()) {
        const [{ id, entity, stamp }, arrival = null] = [change, arrivals.get(change)];
        rows.push([
          id,
          this.id,
          feed,
          head + index + 1,
          entity,
          stamp,
          bodyOf(change),
          arrival,
          arrival && key,
        ]);
      }
      const next = {
        feed,
        head: head + own.length,
        digest: addToDigest(digest, own),
        highestStamp: Math.max(highestStamp, ...own.map(({ stamp }) => stamp)),
      };
      heads.set(feed, next);
      await this.saveHead(next);
    }
    this.heads = Promise.resolve([...heads.values()]);
    await queryWithRows(
      this.db,
      'insert into changes (id, campaign, feed, number, entity, stamp, body, arrival, arrival_key) values',
      rows,
    );
    await this.raise(
      'size',
      changes.reduce((size, change) => size + bodyOf(change).length, 0),
    );
    await this.addUsage(changes);
  }

  countJoin(): Promise<void> {
    return this.raise('joins', 1);
  }

  async erase(now: number): Promise<void> {
    this.heads = this.row = undefined;
    for (const table of ['changes', 'feeds', 'receipts', 'usage'] as const)
      await this.db.deleteFrom(table).where('campaign', '=', this.id).execute();
    await this.db
      .updateTable('campaigns')
      .set({ size: 0, deleted_at: now })
      .where('id', '=', this.id)
      .execute();
  }

  notify(notices: readonly Notice[]): void {
    this.notices.push(...notices);
  }

  private async raise(column: 'size' | 'joins', by: number): Promise<void> {
    this.row = undefined;
    await this.db
      .updateTable('campaigns')
      .set(column, (value) => value(column, '+', by))
      .where('id', '=', this.id)
      .execute();
  }

  private async addUsage(changes: readonly Change[]): Promise<void> {
    const rows = new Map<string, Tables['usage']>();
    for (const change of changes) {
      const { author } = change;
      const { size = 0, creations = 0 } = rows.get(author) ?? {};
      const sums = { size: size + bodyOf(change).length, creations: creations + Number(isCreation(change)) };
      rows.set(author, { campaign: this.id, author, ...sums });
    }
    await this.db
      .insertInto('usage')
      .values([...rows.values()])
      .onConflict((conflict) =>
        conflict.columns(['campaign', 'author']).doUpdateSet((value) => ({
          size: value('usage.size', '+', value.ref('excluded.size')),
          creations: value('usage.creations', '+', value.ref('excluded.creations')),
        })),
      )
      .execute();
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

  private async saveHead({ feed, head, digest, highestStamp }: FeedHead): Promise<void> {
    const fields = { head, digest, highest_stamp: highestStamp };
    await this.db
      .insertInto('feeds')
      .values({ campaign: this.id, feed, ...fields })
      .onConflict((conflict) => conflict.columns(['campaign', 'feed']).doUpdateSet(fields))
      .execute();
  }
}

export async function listCampaigns(db: Kysely<Tables>): Promise<string[]> {
  const query = db.selectFrom('campaigns').select('id').where('deleted_at', 'is', null).orderBy('created_at');
  return (await query.execute()).map(({ id }) => id);
}

function changeOf({ body }: { body: string }): Change {
  return JSON.parse(body) as Change;
}
