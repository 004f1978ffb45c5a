import * as z from 'zod/mini';
import type { Role } from '../domain/changes/audience.js';
import type { Change } from '../domain/changes/change.js';
import { parseJson } from './parse-json.js';
import type { Cancel, Clock, Transport, TransportReply, TransportRequest } from './ports.js';
import { ServerError } from './server-error.js';
import {
  errorReplySchema,
  inviteReplySchema,
  joinReplySchema,
  linkReplySchema,
  pullReplySchema,
  pushReplySchema,
  seatRequestReplySchema,
  seatsReplySchema,
  SOCKET_HINT,
  socketPagesSchema,
  SYNC_PATH,
  type CreateRequest,
  type FeedRange,
  type InviteReply,
  type JoinReply,
  type JoinRequest,
  type Page,
  type PushReply,
  type SeatRequestBody,
  type SeatRequestStatus,
  type SeatsReply,
} from './wire.js';

export const REQUEST_TIMEOUT = 20_000;

export interface Credentials {
  readonly campaign: string;
  readonly token: string;
}

/** The sync protocol's requests, each with a time-out and a checked reply. */
export class ServerClient {
  /** What the server's clock said in its latest pull reply. */
  serverTime: number | undefined;

  constructor(
    private readonly transport: Transport,
    private readonly clock: Clock,
  ) {}

  async create({ campaign, token }: Credentials, body: CreateRequest): Promise<void> {
    await this.call({ method: 'PUT', path: `campaigns/${campaign}`, token, body }, z.object({}));
  }

  async push({ campaign, token }: Credentials, changes: readonly Change[], role?: Role): Promise<PushReply> {
    const request = {
      method: 'POST',
      path: `campaigns/${campaign}/push`,
      token,
      body: { changes, role },
    } as const;
    const reply = await this.call(request, pushReplySchema);
    this.serverTime = reply.pull?.now ?? this.serverTime;
    return reply;
  }

  async pull(
    { campaign, token }: Credentials,
    cursors: readonly FeedRange[],
    room?: number,
  ): Promise<Page[]> {
    const body = { cursors: cursors.map(({ feed, low, high }) => ({ feed, low, high })), room };
    const request = { method: 'POST', path: `campaigns/${campaign}/pull`, token, body } as const;
    const { pages, now } = await this.call(request, pullReplySchema);
    this.serverTime = now;
    return pages;
  }

  lookAtInvite(code: string): Promise<InviteReply> {
    return this.call({ method: 'POST', path: 'invite', body: { code } }, inviteReplySchema);
  }

  /** Joining again with the same token gives the same member, so a lost reply is harmless. */
  join(body: JoinRequest, token: string): Promise<JoinReply> {
    return this.call({ method: 'POST', path: 'join', token, body }, joinReplySchema);
  }

  /** The players' seats that someone with this invite can ask for. */
  async seats(code: string): Promise<SeatsReply['seats']> {
    return (await this.call({ method: 'POST', path: 'seats', body: { code } }, seatsReplySchema)).seats;
  }

  /** Idempotent: repeating the request with the same token returns its current status. */
  async askForSeat(body: SeatRequestBody, token: string): Promise<SeatRequestStatus> {
    return (await this.call({ method: 'POST', path: 'seat-requests', token, body }, seatRequestReplySchema))
      .status;
  }

  /** Returns the secret of a new invite to that member's seat. */
  async link({ campaign, token }: Credentials, member: string): Promise<string> {
    const request = { method: 'POST', path: `campaigns/${campaign}/links`, token, body: { member } } as const;
    return (await this.call(request, linkReplySchema)).secret;
  }

  async delete({ campaign, token }: Credentials): Promise<void> {
    await this.call({ method: 'DELETE', path: `campaigns/${campaign}`, token, body: {} }, z.object({}));
  }

  /** Calls `hint` when there is something new, with the new pages if the server has sent them along. */
  listen({ campaign, token }: Credentials, hint: (pages?: Page[]) => void, closed: () => void): Cancel {
    const hello = JSON.stringify({ token, pages: true });
    return this.transport.open(`${SYNC_PATH}/campaigns/${campaign}/hints`, hello, {
      message: (text) => {
        if (text === SOCKET_HINT) return hint();
        const { data } = socketPagesSchema.safeParse(parseJson(text));
        if (data) hint(data.pages);
      },
      closed,
    });
  }

  private async call<T>(request: TransportRequest, schema: z.ZodMiniType<T>): Promise<T> {
    const { status, text } = await this.send({ ...request, path: `${SYNC_PATH}/${request.path}` });
    const body = parseJson(text);
    const reply = schema.safeParse(body);
    if (status === 200 && reply.success) return reply.data;
    const refusal = errorReplySchema.safeParse(body);
    if (refusal.success) throw new ServerError(refusal.data.error.code, refusal.data.error.message);
    // Treat a proxy's error page or a captive portal as being offline, not as a refusal.
    throw new ServerError('unreachable', `What answered is not a Tableside server (status ${status}).`);
  }

  private send(request: TransportRequest): Promise<TransportReply> {
    const abort = new AbortController();
    return new Promise((resolve, reject) => {
      const cancel = this.clock.after(REQUEST_TIMEOUT, () => {
        reject(new ServerError('unreachable', 'The server did not answer in time.'));
        abort.abort();
      });
      void this.transport
        .send(request, abort.signal)
        .then(resolve, () => reject(new ServerError('unreachable', 'The server cannot be reached.')))
        .finally(cancel);
    });
  }
}
