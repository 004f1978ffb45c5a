import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Credentials } from '../../src/sync/server-client.js';
import {
  createRequestSchema,
  inviteRequestSchema,
  joinRequestSchema,
  pullRequestSchema,
  pushRequestSchema,
  SYNC_PATH,
} from '../../src/sync/wire.js';
import type { SyncService } from '../sync/sync-service.js';
import { campaignOf, parsed, tokenOf } from './input.js';

function credentialsOf(request: FastifyRequest): Credentials {
  return { campaign: campaignOf(request), token: tokenOf(request) };
}

export function addSyncRoutes(app: FastifyInstance, sync: SyncService): void {
  app.put(`/${SYNC_PATH}/campaigns/:campaign`, async (request) => {
    await sync.create(credentialsOf(request), parsed(createRequestSchema, request.body));
    return {};
  });

  app.post(`/${SYNC_PATH}/campaigns/:campaign/push`, async (request) => ({
    answers: await sync.push(credentialsOf(request), parsed(pushRequestSchema, request.body).changes),
  }));

  app.post(`/${SYNC_PATH}/campaigns/:campaign/pull`, (request) =>
    sync.pull(credentialsOf(request), parsed(pullRequestSchema, request.body).cursors),
  );

  app.post(`/${SYNC_PATH}/invite`, (request) =>
    sync.lookAtInvite(parsed(inviteRequestSchema, request.body).code),
  );

  app.post(`/${SYNC_PATH}/join`, (request) => {
    const { code, name } = parsed(joinRequestSchema, request.body);
    return sync.join(code, name, tokenOf(request));
  });
}
