import { sql, type CompiledQuery, type Kysely } from 'kysely';
import { isCreation } from '../../src/domain/campaign/change-traits.js';
import { kindOf, ROLL_LOG, type Change } from '../../src/domain/changes/change.js';
import { addToDigest, byFeed, EMPTY_DIGEST, feedOf } from '../../src/sync/feed.js';
import { bodyOf } from './body.js';
import { newArrivalKey } from './sql-arrivals.js';
import { HEAD_COLUMNS, SqlCampaign, SUMMARY_COLUMNS, summaryOf } from './sql-campaign.js';
import type { ChangeValues, SqlDialect } from './sql-dialect.js';
import type { CampaignWriter, FeedHead, Notice, Receipt, Usage } from './store.js';
import type { Tables } from './tables.js';

/** Writes a campaign's rows, in one transaction that holds the campaign's lock. */
export class SqlCampaignWriter extends SqlCampaign implements CampaignWriter {
  /** Notices that the store sends when the transaction commits. */
  readonly notices: Notice[] = [];
  private lastArrival = 0;

  private constructor(
    db: Kysely<Tables>,
    id: string,
    private readonly dialect: SqlDialect,
  ) {
    super(db, id);
  }

  /** Reads what nearly every write needs, in one round trip. Call it once the lock is held. */
  static async open(db: Kysely<Tables>, id: string, dialect: SqlDialect): Promise<SqlCampaignWriter> {
    const rows = await db
      .selectFrom('campaigns')
      .leftJoin('feeds', 'feeds.campaign', 'campaigns.id')
      .select([...SUMMARY_COLUMNS, ...HEAD_COLUMNS])
      .select(
        sql<number | null>`(
          select arrival from changes where campaign = ${id} and arrival > 0 order by arrival desc limit 1
        )`.as('lastArrival'),
      )
      .where('campaigns.id', '=', id)
      .execute();
    const writer = new SqlCampaignWriter(db, id, dialect);
    writer.row = Promise.resolve(rows[0] && summaryOf(rows[0]));
    writer.heads = Promise.resolve(
      rows.flatMap(({ feed, head, digest, highestStamp }) =>
        feed ? ({ feed, head, digest, highestStamp } as FeedHead) : [],
      ),
    );
    writer.lastArrival = rows[0]?.lastArrival ?? 0;
    return writer;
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
    return new Set(ids.length === 0 ? [] : await this.dialect.known(ids));
  }

  async append(changes: readonly Change[]): Promise<void> {
    if (changes.length === 0) return;
    const before = await this.feeds();
    const numbers = new Map(before.map(({ feed, head }) => [feed, head]));
    const key = newArrivalKey();
    const usage = new Map<string, Tables['usage']>();
    const rows = changes.map((change): ChangeValues => {
      const [{ id, entity, stamp, author }, feed, body] = [change, feedOf(change), bodyOf(change)];
      const number = (numbers.get(feed) ?? 0) + 1;
      numbers.set(feed, number);
      const own = usage.get(author) ?? { campaign: this.id, author, size: 0, creations: 0 };
      const [size, creations] = [own.size + body.length, own.creations + Number(isCreation(change))];
      usage.set(author, { campaign: this.id, author, size, creations });
      const arrival = entity === ROLL_LOG || kindOf(change) === 'strike' ? ++this.lastArrival : null;
      return [id, this.id, feed, number, entity, stamp, body, arrival, arrival && key];
    });
    const advanced = advancedHeads(before, changes);
    const added = [...usage.values()];
    const size = added.reduce((sum, each) => sum + each.size, 0);
    this.row = undefined;
    await this.dialect.append(rows, [
      this.savingHeads(advanced),
      this.raising('size', size),
      this.addingUsage(added),
    ]);
    this.heads = Promise.resolve([
      ...new Map([...before, ...advanced].map((each) => [each.feed, each])).values(),
    ]);
  }

  async countJoin(): Promise<void> {
    this.row = undefined;
    await this.db.executeQuery(this.raising('joins', 1));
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

  private raising(column: 'size' | 'joins', by: number): CompiledQuery {
    return this.db
      .updateTable('campaigns')
      .set(column, (value) => value(column, '+', by))
      .where('id', '=', this.id)
      .compile();
  }

  private addingUsage(rows: readonly Tables['usage'][]): CompiledQuery {
    return this.db
      .insertInto('usage')
      .values(rows)
      .onConflict((conflict) =>
        conflict.columns(['campaign', 'author']).doUpdateSet((value) => ({
          size: value('usage.size', '+', value.ref('excluded.size')),
          creations: value('usage.creations', '+', value.ref('excluded.creations')),
        })),
      )
      .compile();
  }

  private savingHeads(heads: readonly FeedHead[]): CompiledQuery {
    return this.db
      .insertInto('feeds')
      .values(
        heads.map(({ highestStamp, ...head }) => ({
          campaign: this.id,
          ...head,
          highest_stamp: highestStamp,
        })),
      )
      .onConflict((conflict) =>
        conflict.columns(['campaign', 'feed']).doUpdateSet((value) => ({
          head: value.ref('excluded.head'),
          digest: value.ref('excluded.digest'),
          highest_stamp: value.ref('excluded.highest_stamp'),
        })),
      )
      .compile();
  }
}

/** The new heads of those feeds that the changes add to. */
function advancedHeads(before: readonly FeedHead[], changes: readonly Change[]): FeedHead[] {
  const heads = new Map(before.map((head) => [head.feed, head]));
  return [...byFeed(changes)].map(([feed, own]) => {
    const { head = 0, digest = EMPTY_DIGEST, highestStamp = 0 } = heads.get(feed) ?? {};
    return {
      feed,
      head: head + own.length,
      digest: addToDigest(digest, own),
      highestStamp: Math.max(highestStamp, ...own.map(({ stamp }) => stamp)),
    };
  });
}
