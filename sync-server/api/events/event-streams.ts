import type { FastifyReply } from 'fastify';
import type { OutgoingHttpHeaders } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import { canRead } from '../../../src/domain/changes/audience.js';
import type { Notice, Watcher } from '../../store/store.js';
import { RequestError } from '../../sync/request-error.js';
import type { EventReader, Subscriber } from './event-reader.js';
import { EventStream } from './event-stream.js';

/** For one server instance. `campaign` does not bind GMs, so players cannot use up a GM's streams. */
export const MAX_STREAMS = { member: 10, campaign: 100, server: 1000 };

const HEADERS = {
  'content-type': 'text/event-stream; charset=utf-8',
  // These two keep a proxy from holding events back in order to compress or buffer them.
  'cache-control': 'no-store, no-transform',
  'x-accel-buffering': 'no',
};

const SHUTTING_DOWN = { code: 'shutting-down', message: 'The server is stopping. Connect again to resume.' };

/** The open event streams of this server instance. It wakes those that a write may concern. */
export class EventStreams implements Watcher {
  private readonly streams = new Map<string, Set<EventStream>>();
  private count = 0;
  private isClosed = false;

  constructor(private readonly limits = MAX_STREAMS) {}

  /** Takes over the reply, or throws if there is no room for another stream. */
  open(reader: EventReader, reply: FastifyReply): void {
    const { campaign } = reader.subscriber;
    this.checkRoom(reader.subscriber, reply);
    const response = reply.hijack().raw;
    // The client may have gone while it was being authenticated, and then no `close` event would follow.
    if (response.destroyed) return;
    response.writeHead(200, { ...(reply.getHeaders() as OutgoingHttpHeaders), ...HEADERS });
    const stream = new EventStream(reader, response, reply.log);
    const streams = this.streams.get(campaign) ?? new Set();
    this.streams.set(campaign, streams.add(stream));
    this.count++;
    response.once('close', () => {
      this.count--;
      if (streams.delete(stream) && streams.size === 0) this.streams.delete(campaign);
    });
    stream.wake();
  }

  /** A change of rights wakes every stream, to be authenticated again. A stream with no news sends nothing. */
  onNotice(campaign: string, notice: Notice): void {
    for (const stream of this.streams.get(campaign) ?? [])
      if ('changed' in notice || canRead(stream.reader.subscriber.actor, notice.audience)) stream.wake();
  }

  missed(): void {
    for (const campaign of this.streams.keys()) this.onNotice(campaign, { changed: campaign });
  }

  /** Tells every client why its stream ends. It waits for the write to reach the socket, but for no client. */
  async close(): Promise<void> {
    this.isClosed = true;
    for (const streams of this.streams.values()) for (const stream of streams) stream.end(SHUTTING_DOWN);
    if (this.count > 0) await setImmediate();
  }

  private checkRoom({ campaign, member, actor }: Subscriber, reply: FastifyReply): void {
    if (this.isClosed) throw new RequestError(503, SHUTTING_DOWN.code, SHUTTING_DOWN.message);
    const { limits } = this;
    const others = [...(this.streams.get(campaign) ?? [])].map(({ reader }) => reader.subscriber.member);
    const refuse = (holder: string, limit: number): never => {
      void reply.header('retry-after', 30);
      throw new RequestError(
        429,
        'too-many-streams',
        `${holder} can have at most ${limit} event streams open. Close one, or try again later.`,
      );
    };
    if (others.filter((each) => each === member).length >= limits.member) refuse('A member', limits.member);
    if (actor.role !== 'gm' && others.length >= limits.campaign) refuse('A campaign', limits.campaign);
    if (this.count >= limits.server) refuse('This server', limits.server);
  }
}
