import type { FastifyInstance } from 'fastify';
import type { AddressInfo, Socket } from 'node:net';
import { buildHttpApp, type HttpAppOptions } from '../app.js';
import { notificationComesBack } from '../store/notification-check.js';
import { openStoreForServer, type StoreOptions } from '../store/open-store.js';
import { MEGABYTE } from '../sync/settings.js';
import { SyncService } from '../sync/sync-service.js';
import { hostsForPhones, isEveryNetwork } from './addresses.js';
import { readCertificate, type TlsOptions } from './certificate.js';
import { defaultServerKey, serverSecret, stateFolderOf } from './kept-secrets.js';
import { loggerFor, type LogOptions } from './logging.js';

export interface ServeOptions
  extends StoreOptions, TlsOptions, LogOptions, Omit<HttpAppOptions, 'sync' | 'tls'> {
  readonly port: number;
  readonly host: string;
  readonly serverKey?: string;
  readonly serverSecret?: string;
  /** The folder that holds the server's secret and its generated server key. */
  readonly stateFolder?: string;
  readonly maxCampaignMb?: number;
  /** How many milliseconds the start waits for PostgreSQL's test notification. */
  readonly notificationTimeout?: number;
}

export interface RunningServer {
  /** The server's URL on this computer. */
  readonly url: string;
  /** The server's URLs for other devices, the likeliest to work first. */
  readonly phoneUrls: readonly string[];
  /** The generated server key, if none was configured. It must be shown to the operator. */
  readonly madeKey?: string;
  readonly certificateExpires?: Date;
  /** The test notification did not come back, so devices learn of changes only when they poll. */
  readonly notificationsLost?: boolean;
  /** Safe to call more than once. */
  close(): Promise<void>;
}

const NO_SUCH_HOST = 'this computer has no such address. Check --host, or use --lan.';
const LISTEN_ERRORS: Record<string, string> = {
  EADDRINUSE: 'the port is in use. Choose another with --port.',
  EACCES: 'this user may not use that port. Choose one above 1023 with --port.',
  EADDRNOTAVAIL: NO_SUCH_HOST,
  ENOTFOUND: NO_SUCH_HOST,
};

export async function serve(options: ServeOptions): Promise<RunningServer> {
  const { port, host, serverKey, maxCampaignMb } = options;
  const certificate = await readCertificate(options);
  const tls = certificate && { cert: certificate.cert, key: certificate.key };
  const store = await openStoreForServer(options);
  const { stateFolder = stateFolderOf(process.env) } = options;
  const madeKey = serverKey ? undefined : await defaultServerKey(stateFolder);
  const sync = new SyncService(store, {
    secret: options.serverSecret || (await serverSecret(stateFolder)),
    serverKey: madeKey ?? serverKey,
    // Behind a proxy, every request comes from this computer.
    waivesKeyLocally: !serverKey && !options.trustProxy,
    ...(maxCampaignMb && { maxCampaignSize: maxCampaignMb * MEGABYTE }),
  });
  const [app, notificationsWork] = await Promise.all([
    buildHttpApp({ logger: loggerFor(options), ...options, tls, sync }),
    !options.databaseUrl || notificationComesBack(store, options.notificationTimeout),
  ]).catch(async (error: unknown) => {
    await store.close();
    throw error;
  });
  const hangUp = trackConnections(app);
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> =>
    (closing ??= (async () => {
      await app.eventStreams.close();
      hangUp();
      await app.close();
      await store.close();
      app.log.info('Server stopped');
    })());
  try {
    await app.listen({ port, host });
  } catch (error) {
    await close();
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new Error(`Cannot listen on ${host}:${port}: ${LISTEN_ERRORS[code] ?? message}`, { cause: error });
  }
  const { port: taken } = app.server.address() as AddressInfo;
  const urlOf = (name: string): string =>
    `${tls ? 'https' : 'http'}://${name.includes(':') ? `[${name}]` : name}:${taken}/`;
  return {
    url: urlOf(isEveryNetwork(host) ? 'localhost' : host),
    phoneUrls: hostsForPhones(host, certificate?.names).map(urlOf),
    madeKey,
    certificateExpires: certificate?.expires,
    notificationsLost: !notificationsWork,
    close,
  };
}

/**
 * Returns a function that destroys every connection. A sleeping phone never answers a close handshake, and
 * would delay shutdown. Nothing is lost, since a device resends whatever was not confirmed.
 */
function trackConnections(app: FastifyInstance): () => void {
  const open = new Set<Socket>();
  app.server.on('connection', (socket: Socket) => {
    open.add(socket);
    socket.once('close', () => open.delete(socket));
  });
  return () => open.forEach((socket) => socket.destroy());
}
