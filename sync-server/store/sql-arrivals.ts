import { sql, type Kysely, type RawBuilder } from 'kysely';
import { nanoid } from 'nanoid';
import type { Change } from '../../src/domain/changes/change.js';
import type { Feed } from '../../src/sync/feed.js';
import type { Arrival, Arrivals } from './store.js';

interface Row {
  readonly arrival: number;
  readonly arrival_key: string;
  readonly body: string;
}

export function newArrivalKey(): string {
  return nanoid(8);
}

/** Reads the order of arrival of one campaign's rolls and strikes. */
export class SqlArrivals<Tables> implements Arrivals {
  constructor(
    private readonly db: Kysely<Tables>,
    private readonly campaign: string,
  ) {}

  async startKey(): Promise<string | undefined> {
    const { rows } = await sql<Pick<Row, 'arrival_key'>>`
      select arrival_key from campaigns where id = ${this.campaign}
    `.execute(this.db);
    return rows[0]?.arrival_key;
  }

  async find(id: string): Promise<Arrival | undefined> {
    const { rows } = await sql<Row>`
      select arrival, arrival_key, body from changes where id = ${id} and arrival is not null
    `.execute(this.db);
    return rows.map(arrivalOf).find(({ change }) => change.campaign === this.campaign);
  }

  after(number: number, limit: number, feeds?: readonly Feed[]): Promise<Arrival[]> {
    return this.select(number, sql`order by arrival limit ${limit}`, feeds);
  }

  async latest(feeds?: readonly Feed[]): Promise<Arrival | undefined> {
    return (await this.select(0, sql`order by arrival desc limit 1`, feeds))[0];
  }

  /** Each feed gets a subquery of its own, so that the database reads no row of any other feed. */
  private async select(
    above: number,
    orderAndLimit: RawBuilder<unknown>,
    feeds?: readonly Feed[],
  ): Promise<Arrival[]> {
    const parts = (feeds?.map((feed) => sql`and feed = ${feed}`) ?? [sql``]).map(
      (inFeed) => sql`
        select * from (
          select arrival, arrival_key, body from changes
          where campaign = ${this.campaign} ${inFeed} and arrival > ${above} ${orderAndLimit}
        ) part`,
    );
    const { rows } = await sql<Row>`${sql.join(parts, sql` union all `)} ${orderAndLimit}`.execute(this.db);
    return rows.map(arrivalOf);
  }
}

function arrivalOf({ arrival: number, arrival_key: key, body }: Row): Arrival {
  return { number, key, change: JSON.parse(body) as Change };
}
