import pg from 'pg';
import * as z from 'zod/mini';
import { audienceSchema } from '../../src/domain/changes/audience.js';
import { feedSchema } from '../../src/sync/feed.js';
import { parseJson } from '../../src/sync/parse-json.js';
import type { Watcher } from './store.js';

export const CHANNEL = 'tableside';
const RETRY_AFTER = 1000;

const appendedSchema = z.object({ feed: feedSchema, low: z.int(), high: z.int(), digest: z.string() });
const payloadSchema = z.tuple([
  z.string(),
  z.union([
    z.object({ audience: audienceSchema, appended: z.optional(z.array(appendedSchema)) }),
    z.object({ changed: z.string() }),
  ]),
]);

/** One `LISTEN` connection for the notices of all server instances. It reconnects whenever it breaks. */
export class NoticeListener {
  readonly watchers: Watcher[] = [];
  private client: pg.Client | undefined;
  private timer: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(
    private readonly connection: pg.ClientConfig,
    private readonly deadline: number,
  ) {}

  async open(): Promise<void> {
    const client = (this.client = new pg.Client({ ...this.connection, query_timeout: this.deadline }));
    client.on('error', () => this.replace(client)).on('end', () => this.replace(client));
    client.on('notification', ({ payload = '' }) => {
      const { data } = payloadSchema.safeParse(parseJson(payload));
      if (data) for (const watcher of this.watchers) watcher.onNotice(...data);
    });
    try {
      await client.connect();
      await client.query(`listen ${CHANNEL}`);
    } catch (error) {
      this.replace(client);
      throw error;
    }
    for (const watcher of this.watchers) watcher.missed();
    this.pingLater(client);
  }

  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.timer);
    await this.client?.end();
  }

  private pingLater(client: pg.Client): void {
    if (this.closed || this.client !== client) return;
    const ping = (): void =>
      void client.query('select 1').then(
        () => this.pingLater(client),
        () => this.replace(client),
      );
    this.timer = setTimeout(ping, this.deadline);
  }

  private replace(broken: pg.Client): void {
    if (this.closed || this.client !== broken) return;
    this.client = undefined;
    void broken.end();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.open().catch(() => undefined), RETRY_AFTER);
  }
}
