import { sql, type CompiledQuery, type Kysely } from 'kysely';
import { isCreation } from '../../src/domain/campaign/change-traits.js';
import { kindOf, ROLL_LOG, type Change } from '../../src/domain/changes/change.js';
import { addToDigest, byFeed, EMPTY_DIGEST, feedOf } from '../../src/sync/feed.js';
import { bodyOf } from './body.js';
import { newArrivalKey } from './sql-arrivals.js';
import { SqlCampaign, summaryOf, type SummaryRow } from './sql-campaign.js';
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
    const { rows } = await sql<SummaryRow & FeedHead & { lastArrival: number | null }>`
      select size, joins, deleted_at, removals_encrypted, feed, head, digest, highest_stamp as "highestStamp", (
        select arrival from changes where campaign = ${id} and arrival > 0 order by arrival desc limit 1
      ) as "lastArrival"
      from campaigns left join feeds on feeds.campaign = campaigns.id where campaigns.id = ${id}
    `.execute(db);
    const writer = new SqlCampaignWriter(db, id, dialect);
    writer.row = Promise.resolve(rows[0] && summaryOf(rows[0]));
    writer.heads = Promise.resolve(
      rows.flatMap(({ feed, head, digest, highestStamp }) =>
        feed ? { feed, head, digest, highestStamp } : [],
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
    const { rows } = await sql<Usage>`
      select size, creations from usage where campaign = ${this.id} and author = ${author}
    `.execute(this.db);
    return rows[0] ?? { size: 0, creations: 0 };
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
    const usage = new Map<string, Usage>();
    const rows = changes.map((change): ChangeValues => {
      const [{ id, entity, stamp, author }, feed, body] = [change, feedOf(change), bodyOf(change)];
      const number = (numbers.get(feed) ?? 0) + 1;
      numbers.set(feed, number);
      const { size = 0, creations = 0 } = usage.get(author) ?? {};
      usage.set(author, { size: size + body.length, creations: creations + Number(isCreation(change)) });
      const arrival = entity === ROLL_LOG || kindOf(change) === 'strike' ? ++this.lastArrival : null;
      return [id, this.id, feed, number, entity, stamp, body, arrival, arrival && key];
    });
    const advanced = advancedHeads(before, changes);
    const size = [...usage.values()].reduce((sum, each) => sum + each.size, 0);
    this.row = undefined;
    await this.dialect.append(rows, [
      this.savingHeads(advanced),
      this.raising('size', size),
      this.addingUsage(usage),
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
    const name = sql.raw(column);
    return sql`update campaigns set ${name} = ${name} + ${by} where id = ${this.id}`.compile(this.db);
  }

  private addingUsage(usage: ReadonlyMap<string, Usage>): CompiledQuery {
    const rows = [...usage].map(
      ([author, { size, creations }]) => sql`(${this.id}, ${author}, ${size}, ${creations})`,
    );
    return sql`
      insert into usage (campaign, author, size, creations) values ${sql.join(rows)}
      on conflict (campaign, author) do update
      set size = usage.size + excluded.size, creations = usage.creations + excluded.creations
    `.compile(this.db);
  }

  private savingHeads(heads: readonly FeedHead[]): CompiledQuery {
    const rows = heads.map(
      ({ feed, head, digest, highestStamp }) =>
        sql`(${this.id}, ${feed}, ${head}, ${digest}, ${highestStamp})`,
    );
    return sql`
      insert into feeds (campaign, feed, head, digest, highest_stamp) values ${sql.join(rows)}
      on conflict (campaign, feed) do update
      set head = excluded.head, digest = excluded.digest, highest_stamp = excluded.highest_stamp
    `.compile(this.db);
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
