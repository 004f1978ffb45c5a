import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { WebSocket } from 'ws';
import { SOCKET_HINT, socketHelloSchema, SYNC_PATH } from '../../src/sync/wire.js';
import type { SyncService } from '../sync/sync-service.js';
import { campaignOf, parsed } from './input.js';

export const HEARTBEAT = 25_000;
const POLICY_VIOLATION = 1008;
/** A device with more unread bytes than this gets only hints, so that it cannot fill the server's memory. */
const MAX_BUFFERED = 32_000;

export function addHintSocket(app: FastifyInstance, sync: SyncService): void {
  app.get(`/${SYNC_PATH}/campaigns/:campaign/hints`, { websocket: true }, (socket, request) => {
    // Pings keep proxies from closing an idle socket. No pong or no valid token within a beat drops it.
    let alive = false;
    const heartbeat = setInterval(() => {
      if (alive) socket.ping();
      else socket.terminate();
      alive = false;
    }, HEARTBEAT);
    socket.once('close', () => clearInterval(heartbeat));

    socket.once('message', (hello: Buffer) => {
      listen(sync, socket, request, hello).then(
        () => {
          alive = true;
          socket.on('pong', () => (alive = true));
        },
        () => socket.close(POLICY_VIOLATION),
      );
    });
  });
}

async function listen(
  sync: SyncService,
  socket: WebSocket,
  request: FastifyRequest,
  hello: Buffer,
): Promise<void> {
  const { token, pages } = parsed(socketHelloSchema, JSON.parse(hello.toString()));
  const hint = (): void => socket.send(SOCKET_HINT);
  const send = (text: string): void => (socket.bufferedAmount > MAX_BUFFERED ? hint() : socket.send(text));
  const stop = await sync.listen(
    { campaign: campaignOf(request), token },
    { hint, ...(pages && { send }), drop: () => socket.close() },
  );
  if (socket.readyState === socket.OPEN) socket.once('close', stop);
  else stop();
}
