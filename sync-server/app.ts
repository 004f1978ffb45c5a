import cors from '@fastify/cors';
import websocket from '@fastify/websocket';
import fastify, {
  type FastifyError,
  type FastifyInstance,
  type FastifyReply,
  type FastifyRequest,
  type FastifyServerOptions,
} from 'fastify';
import helmet from 'helmet';
import { ResultError } from '../src/domain/result.js';
import { MAX_BODY_BYTES } from '../src/sync/wire.js';
import { addApi, API_PATH } from './api/api.js';
import { EventStreams, type MAX_STREAMS } from './api/events/event-streams.js';
import { addAppFiles } from './http/app-files.js';
import { CONTENT_POLICY } from './http/content-policy.js';
import { DISK_FULL, Health } from './http/health.js';
import { addHintSocket } from './http/hint-socket.js';
import { limitRates } from './http/rate-limits.js';
import { addSyncRoutes } from './http/sync-routes.js';
import { isDiskFull } from './store/disk-full.js';
import { RequestError } from './sync/request-error.js';
import type { SyncService } from './sync/sync-service.js';

declare module 'fastify' {
  interface FastifyInstance {
    eventStreams: EventStreams;
  }
}

export interface HttpAppOptions {
  readonly sync: SyncService;
  /** The folder of the built app. */
  readonly appFiles: string;
  /** Multiplies every limit on the rate of requests. */
  readonly rateFactor?: number;
  readonly maxStreams?: typeof MAX_STREAMS;
  /** The addresses of the proxies whose `X-Forwarded-*` headers are trusted. */
  readonly trustProxy?: string;
  /** If set, the server uses https. */
  readonly tls?: { readonly cert: Buffer; readonly key: Buffer };
  readonly logger?: FastifyServerOptions['logger'];
}

export async function buildHttpApp({
  sync,
  appFiles,
  rateFactor = 1,
  maxStreams,
  trustProxy,
  tls,
  logger = false,
}: HttpAppOptions): Promise<FastifyInstance> {
  const app = fastify({
    logger,
    trustProxy,
    ...(tls && { https: tls }),
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: 60_000,
    frameworkErrors: refuse,
    forceCloseConnections: true,
  });

  const health = new Health(sync.store, app.log);
  app.setErrorHandler((error: FastifyError, request, reply) => {
    if (isDiskFull(error)) health.noteDiskFull();
    refuse(error, request, reply);
  });

  app.decorate('eventStreams', new EventStreams(maxStreams));
  sync.store.watch(app.eventStreams);
  app.addHook('preClose', () => app.eventStreams.close());

  // Fastify's plugin for Helmet would build the same headers anew for every request.
  const setSecurityHeaders = helmet({
    contentSecurityPolicy: {
      // Helmet's defaults upgrade every request to https, which blanks the app on a plain home network.
      useDefaults: false,
      directives: { ...CONTENT_POLICY, 'frame-ancestors': ["'none'"] },
    },
    // HSTS affects the whole domain, so it is left to the domain's owner.
    strictTransportSecurity: false,
  });
  app.addHook('onRequest', (request, reply, done) =>
    setSecurityHeaders(request.raw, reply.raw, () => done()),
  );
  await app.register(websocket, { options: { maxPayload: 1024 } });

  app.get('/healthz', async (_request, reply) => {
    const error = await health.problem();
    void reply.header('cache-control', 'no-store');
    return error ? reply.status(503).send({ error }) : { status: 'ok' };
  });
  // Any origin is safe: the only credential is a bearer token, which browsers never send automatically.
  await app.register(cors, { methods: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'], maxAge: 86_400 });
  await app.register(async (limited) => {
    await limitRates(limited, rateFactor);
    addSyncRoutes(limited, sync);
    addHintSocket(limited, sync);
    await limited.register((scope) => addApi(scope, sync), { prefix: API_PATH });
  });
  await addAppFiles(app, appFiles);
  return app;
}

function refuse(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const { status, code, message } = refusalFor(error);
  if (status >= 500) request.log.error(error, isDiskFull(error) ? message : error.message);
  if (status === 401) void reply.header('www-authenticate', 'Bearer');
  void reply.status(status).send({ error: { code, message } });
}

const STATUS_OF_CODE = new Map([
  ['forbidden', 403],
  ['not-found', 404],
  ['combatant-not-found', 404],
]);

function refusalFor(error: FastifyError): RequestError {
  if (error instanceof RequestError) return error;
  if (isDiskFull(error)) return new RequestError(507, DISK_FULL.code, DISK_FULL.message);
  if (error instanceof ResultError) {
    const { code, message } = error.failure.error;
    return new RequestError(STATUS_OF_CODE.get(code) ?? 400, code, message);
  }
  const { statusCode = 500 } = error;
  if (statusCode === 413) {
    return new RequestError(413, 'request-too-large', `A request can have at most ${MAX_BODY_BYTES} bytes.`);
  }
  if (statusCode < 500) return new RequestError(statusCode, 'invalid-request', error.message);
  return new RequestError(500, 'server-error', 'The server failed, and stored nothing of this request.');
}
