import swagger from '@fastify/swagger';
import type { FastifyInstance } from 'fastify';
import {
  jsonSchemaTransform,
  jsonSchemaTransformObject,
  serializerCompiler,
  validatorCompiler,
  type ZodTypeProvider,
} from 'fastify-type-provider-zod';
import { tokenOf } from '../http/input.js';
import { RequestError } from '../sync/request-error.js';
import type { SyncService } from '../sync/sync-service.js';
import { ApiRequests } from './api-requests.js';
import { addCampaignRoutes, addOnboardingRoutes } from './routes/campaign-routes.js';
import { addEncounterRoutes } from './routes/encounter-routes.js';
import { addEventRoutes } from './routes/event-routes.js';
import { addPlayRoutes } from './routes/play-routes.js';
import { addRollRoutes } from './routes/roll-routes.js';
import { addSheetRoutes } from './routes/sheet-routes.js';
import { refusal } from './shapes/common.js';

export const API_PATH = '/api/v1';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The route takes a ticket in place of a token, and checks for either itself. */
    takesTicket?: boolean;
  }
}

/** Register this in its own Fastify scope, with `API_PATH` as the prefix. */
export async function addApi(scope: FastifyInstance, sync: SyncService): Promise<void> {
  const api = scope.withTypeProvider<ZodTypeProvider>();
  api.setValidatorCompiler(validatorCompiler);
  // The serializer strips reply fields that the schema does not declare.
  api.setSerializerCompiler(serializerCompiler);
  api.setSchemaErrorFormatter((faults, part) => {
    const words = faults
      .slice(0, 3)
      .map(({ instancePath, message = '' }) => `${instancePath.slice(1) || part}: ${message}`);
    return new Error(words.join('; ').slice(0, 400));
  });
  readEveryBodyAsJson(scope);

  api.addHook('onRoute', ({ schema }) => {
    if (schema?.response) Object.assign(schema.response, { default: refusal });
  });
  api.addHook('onRequest', (request, reply, done) => {
    void reply.header('cache-control', 'no-store');
    if (request.headers['content-type']) request.headers['content-type'] = 'application/json';
    // Check for a token before validating the body, so that a missing token is reported first.
    const { url, config } = request.routeOptions;
    if (url?.includes(':campaign') && !config.takesTicket) tokenOf(request);
    done();
  });
  // A catch-all route, since the static file route would match before any not-found handler.
  api.all('/*', { schema: { hide: true } }, ({ method }) => {
    throw new RequestError(
      404,
      'not-found',
      `There is no such ${method} route. See ${API_PATH}/openapi.json.`,
    );
  });

  await api.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: {
        title: 'Tableside',
        version: '1',
        description: 'Sheets, rolls, fights and live events of shared campaigns.',
      },
      servers: [{ url: API_PATH }],
      components: {
        securitySchemes: {
          token: { type: 'http', scheme: 'bearer' },
          ticket: { type: 'apiKey', in: 'query', name: 'ticket' },
        },
      },
      security: [{ token: [] }],
    },
    transform: jsonSchemaTransform,
    transformObject: (document) => withoutUnusedSchemas(jsonSchemaTransformObject(document)),
  });
  api.get('/openapi.json', { schema: { hide: true } }, () => api.swagger());

  const apiRequests = new ApiRequests(sync);
  addOnboardingRoutes(api, sync, apiRequests);
  addCampaignRoutes(api, apiRequests);
  addSheetRoutes(api, apiRequests);
  addPlayRoutes(api, apiRequests);
  addRollRoutes(api, apiRequests);
  addEncounterRoutes(api, apiRequests);
  addEventRoutes(api, apiRequests, scope.eventStreams, sync.settings);
}

/** Ignores Content-Type: `curl -d` labels JSON as a form, and many clients declare JSON with no body. */
function readEveryBodyAsJson(scope: FastifyInstance): void {
  const parse = scope.getDefaultJsonParser('error', 'error');
  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser('*', { parseAs: 'string' }, (request, body, done) => {
    if (body === '') return done(null, undefined);
    void parse(request, body as string, (error, value: unknown) =>
      done(error && new RequestError(400, 'invalid-request', 'The body is not valid JSON.'), value),
    );
  });
}

/** Each named schema is generated twice, for requests and for replies. Drops the unreferenced copies. */
function withoutUnusedSchemas<Document extends object>(document: Document): Document {
  const text = JSON.stringify(document);
  const { schemas } = (document as { components: { schemas: object } }).components;
  for (const name of Object.keys(schemas).filter((name) => !text.includes(`/schemas/${name}"`)))
    Reflect.deleteProperty(schemas, name);
  return document;
}
