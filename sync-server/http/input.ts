import type { FastifyRequest } from 'fastify';
import * as z from 'zod/mini';
import { idSchema } from '../../src/domain/changes/change.js';
import type { Credentials } from '../../src/sync/server-client.js';
import { secretSchema } from '../../src/sync/wire.js';
import { RequestError } from '../sync/request-error.js';

const campaignParamsSchema = z.object({ campaign: idSchema });

export function parsed<T>(schema: z.ZodMiniType<T>, input: unknown): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, 3)
    .map(({ path, code }) => `${path.join('.') || 'body'} (${code})`);
  throw new RequestError(400, 'invalid-request', `The request is not valid at: ${faults.join(', ')}.`);
}

export function campaignOf(request: FastifyRequest): string {
  return parsed(campaignParamsSchema, request.params).campaign;
}

export function findToken({ headers }: FastifyRequest): string | undefined {
  return secretSchema.safeParse(/^Bearer (.+)$/i.exec(headers.authorization ?? '')?.[1]).data;
}

export function tokenOf(request: FastifyRequest): string {
  const token = findToken(request);
  if (token) return token;
  throw new RequestError(401, 'missing-token', 'Send a token as “Authorization: Bearer <token>”.');
}

export function credentialsOf(request: FastifyRequest): Credentials {
  return { campaign: campaignOf(request), token: tokenOf(request) };
}
