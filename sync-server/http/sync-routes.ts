import type { FastifyInstance } from 'fastify';
import {
  createRequestSchema,
  inviteRequestSchema,
  joinRequestSchema,
  linkRequestSchema,
  pullRequestSchema,
  pushRequestSchema,
  seatRequestSchema,
  SYNC_PATH,
} from '../../src/sync/wire.js';
import type { SyncService } from '../sync/sync-service.js';
import { credentialsOf, parsed, tokenOf } from './input.js';
import { isLocalRequest } from './local-request.js';

export function addSyncRoutes(app: FastifyInstance, sync: SyncService): void {
  app.put(`/${SYNC_PATH}/campaigns/:campaign`, { config: { budget: 'campaigns' } }, async (request) => {
    await sync.create(credentialsOf(request), {
      ...parsed(createRequestSchema, request.body),
      isLocal: isLocalRequest(request),
    });
    return {};
  });

  app.post(`/${SYNC_PATH}/campaigns/:campaign/push`, (request) =>
    sync.push(credentialsOf(request), parsed(pushRequestSchema, request.body)),
  );

  app.post(`/${SYNC_PATH}/campaigns/:campaign/pull`, (request) =>
    sync.pull(credentialsOf(request), parsed(pullRequestSchema, request.body)),
  );

  app.delete(`/${SYNC_PATH}/campaigns/:campaign`, async (request) => {
    await sync.delete(credentialsOf(request));
    return {};
  });

  app.post(`/${SYNC_PATH}/campaigns/:campaign/links`, { config: { budget: 'invites' } }, async (request) => ({
    secret: await sync.invites.link(credentialsOf(request), parsed(linkRequestSchema, request.body).member),
  }));

  app.post(`/${SYNC_PATH}/invite`, { config: { budget: 'invites' } }, (request) =>
    sync.invites.lookAt(parsed(inviteRequestSchema, request.body).code),
  );

  app.post(`/${SYNC_PATH}/join`, { config: { budget: 'invites' } }, (request) =>
    sync.invites.redeem(parsed(joinRequestSchema, request.body), tokenOf(request)),
  );

  app.post(`/${SYNC_PATH}/seats`, { config: { budget: 'invites' } }, (request) =>
    sync.seatRequests.seats(parsed(inviteRequestSchema, request.body).code),
  );

  app.post(`/${SYNC_PATH}/seat-requests`, { config: { budget: 'invites' } }, async (request) => ({
    status: await sync.seatRequests.ask(parsed(seatRequestSchema, request.body), tokenOf(request)),
  }));
}
