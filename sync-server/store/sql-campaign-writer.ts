import { sql, type Kysely } from 'kysely';
import { isCreation } from '../../src/domain/campaign/change-traits.js';
import { kindOf, ROLL_LOG, type Change } from '../../src/domain/changes/change.js';
import { addToDigest, byFeed, EMPTY_DIGEST, type Feed } from '../../src/sync/feed.js';
import { bodyOf } from './body.js';
import type { DirectSql, Values } from './direct-sql.js';
import { newArrivalKey } from './sql-arrivals.js';
import { SqlCampaign, summaryOf, type SummaryRow } from './sql-campaign.js';
import type { CampaignWriter, FeedHead, Notice, Receipt, Usage } from './store.js';
import type { Tables } from './tables.js';

const SELECT_SUMMARY_AND_HEADS = `
  select size, joins, deleted_at, removals_encrypted, feed, head, digest, highest_stamp as "highestStamp", (
    select arrival from changes where campaign = ? and arrival > 0 order by arrival desc limit 1
  ) as "lastArrival"
  from campaigns left join feeds on feeds.campaign = campaigns.id where campaigns.id = ?`;

const SELECT_USAGE = 'select size, creations from usage where campaign = ? and author = ?';

export const INSERT_CHANGE = `
  insert into changes (id, campaign, feed, number, entity, stamp, body, arrival, arrival_key)
  values (?, ?, ?, ?, ?, ?, ?, ?, ?)`;

const SAVE_HEAD = `
  insert into feeds (campaign, feed, head, digest, highest_stamp) values (?, ?, ?, ?, ?)
  on conflict (campaign, feed) do update
  set head = excluded.head, digest = excluded.digest, highest_stamp = excluded.highest_stamp`;

const ADD_USAGE = `
  insert into usage (campaign, author, size, creations) values (?, ?, ?, ?)
  on conflict (campaign, author) do update
  set size = usage.size + excluded.size, creations = usage.creations + excluded.creations`;

const ADD_SIZE = 'update campaigns set size = size + ? where id = ?';

type SummaryAndHeadRow = SummaryRow & FeedHead & { lastArrival: number | null };

/** Writes a campaign's rows, in one transaction that holds the campaign's lock. */
export class SqlCampaignWriter extends SqlCampaign implements CampaignWriter {
  /** Notices that the store sends when the transaction commits. */
  readonly notices: Notice[] = [];
  private lastArrival = 0;

  private constructor(
    db: Kysely<Tables>,
    id: string,
    private readonly direct: DirectSql,
  ) {
    super(db, id);
  }

  /** Reads what nearly every write needs, in one round trip. Call it once the lock is held. */
  static async open(db: Kysely<Tables>, id: string, direct: DirectSql): Promise<SqlCampaignWriter> {
    const rows = await direct.select<SummaryAndHeadRow>(SELECT_SUMMARY_AND_HEADS, [id, id]);
    const writer = new SqlCampaignWriter(db, id, direct);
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
    const [usage] = await this.direct.select<Usage>(SELECT_USAGE, [this.id, author]);
    return usage ?? { size: 0, creations: 0 };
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
    return new Set(ids.length === 0 ? [] : await this.direct.known(ids));
  }

  async append(changes: readonly Change[]): Promise<void> {
    if (changes.length === 0) return;
    const heads = new Map((await this.feeds()).map((head) => [head.feed, head]));
    const arrivals = new Map(changes.filter(isInLog).map((change) => [change, ++this.lastArrival]));
    const key = newArrivalKey();
    const [rows, headRows]: [Values[], Values[]] = [[], []];
    for (const [feed, added] of byFeed(changes)) {
      const after = headAfter(feed, heads.get(feed), added);
      heads.set(feed, after);
      headRows.push([this.id, feed, after.head, after.digest, after.highestStamp]);
      let number = after.head - added.length;
      for (const change of added) {
        const [{ id, entity, stamp }, arrival] = [change, arrivals.get(change) ?? null];
        rows.push([id, this.id, feed, ++number, entity, stamp, bodyOf(change), arrival, arrival && key]);
      }
    }
    const usage = [...usageByAuthor(changes)];
    this.row = undefined;
    await this.direct.write([
      { sql: INSERT_CHANGE, rows },
      { sql: SAVE_HEAD, rows: headRows },
      { sql: ADD_USAGE, rows: usage.map(([author, own]) => [this.id, author, own.size, own.creations]) },
      { sql: ADD_SIZE, rows: [[usage.reduce((sum, [, { size }]) => sum + size, 0), this.id]] },
    ]);
    this.heads = Promise.resolve([...heads.values()]);
  }

  async countJoin(): Promise<void> {
    this.row = undefined;
    await sql`update campaigns set joins = joins + 1 where id = ${this.id}`.execute(this.db);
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
}

function isInLog(change: Change): boolean {
  return change.entity === ROLL_LOG || kindOf(change) === 'strike';
}

function headAfter(feed: Feed, before: FeedHead | undefined, added: readonly Change[]): FeedHead {
  const { head = 0, digest = EMPTY_DIGEST, highestStamp = 0 } = before ?? {};
  return {
    feed,
    head: head + added.length,
    digest: addToDigest(digest, added),
    highestStamp: Math.max(highestStamp, ...added.map(({ stamp }) => stamp)),
  };
}

function usageByAuthor(changes: readonly Change[]): Map<string, Usage> {
  const usage = new Map<string, Usage>();
  for (const change of changes) {
    const { size = 0, creations = 0 } = usage.get(change.author) ?? {};
    usage.set(change.author, {
      size: size + bodyOf(change).length,
      creations: creations + Number(isCreation(change)),
    });
  }
  return usage;
}
