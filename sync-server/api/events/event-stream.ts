import type { FastifyBaseLogger } from 'fastify';
import type { Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { Problem } from '../../../src/domain/result.js';
import { RequestError } from '../../sync/request-error.js';
import type { EventReader } from './event-reader.js';
import { eventText, KEEP_ALIVE } from './event-text.js';

/** Shorter than the idle timeouts of common proxies. In milliseconds. */
export const KEEP_ALIVE_INTERVAL = 15_000;

/** A client that leaves its buffer full for this many keep-alive intervals is disconnected. It can resume. */
export const MAX_STALLED_INTERVALS = 4;

const SERVER_ERROR = { code: 'server-error', message: 'The server failed. Connect again to resume.' };

/** Writes a reader's events to one client. While the client's buffer is full, it reads nothing. */
export class EventStream {
  private isDue = false;
  private isReading = false;
  private stalledIntervals = 0;

  constructor(
    readonly reader: EventReader,
    private readonly response: Writable,
    private readonly log: Pick<FastifyBaseLogger, 'error'>,
  ) {
    // The interval never restarts, since a keep-alive's timing must not depend on what happens in the campaign.
    const timer = setInterval(() => this.keepAlive(), KEEP_ALIVE_INTERVAL);
    response.once('close', () => clearInterval(timer));
    response.on('drain', () => {
      this.stalledIntervals = 0;
      void this.sendDue();
    });
  }

  /** Looks for new events. Calls that come during a read are merged into one further read. */
  wake(): void {
    this.isDue = true;
    void this.sendDue();
  }

  end({ code, message }: Problem): void {
    if (this.isOpen) this.response.end(eventText('end', { code, message }));
  }

  private get isOpen(): boolean {
    return !this.response.destroyed && !this.response.writableEnded;
  }

  private async sendDue(): Promise<void> {
    if (this.isReading) return;
    this.isReading = true;
    try {
      while (this.isDue && this.isOpen && !this.response.writableNeedDrain) {
        this.isDue = false;
        const { text, hasMore } = await this.reader.next();
        if (text && this.isOpen) this.response.write(text);
        this.isDue ||= hasMore;
        // SQLite answers without leaving the microtask queue, so a long backlog would hold up all other I/O.
        if (this.isDue) await setImmediate();
      }
    } catch (error) {
      if (this.isOpen && !(error instanceof RequestError)) this.log.error(error, 'An event stream failed');
      this.end(error instanceof RequestError ? error : SERVER_ERROR);
    } finally {
      this.isReading = false;
    }
  }

  private keepAlive(): void {
    if (this.isOpen && !this.response.writableNeedDrain) {
      this.response.write(KEEP_ALIVE);
      // This read makes up for notices that never come, as behind a PostgreSQL pooler in transaction mode.
      this.wake();
    } else if (++this.stalledIntervals >= MAX_STALLED_INTERVALS) this.response.destroy();
  }
}
