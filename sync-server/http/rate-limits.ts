import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { RequestError } from '../sync/request-error.js';
import { findToken } from './input.js';

const MINUTE = 60_000;

/** `device` counts per token. The others count per IP address, which a whole group may share. */
export const BUDGETS = {
  device: { max: 1200, timeWindow: MINUTE },
  address: { max: 12_000, timeWindow: MINUTE },
  invites: { max: 300, timeWindow: MINUTE },
  campaigns: { max: 100, timeWindow: 60 * MINUTE },
};

declare module 'fastify' {
  interface FastifyContextConfig {
    /** An additional, tighter rate limit for this route. */
    budget?: 'invites' | 'campaigns';
  }
}

/** Adds rate limits, which are checked before the request body is read. */
export async function limitRates(app: FastifyInstance, factor: number): Promise<void> {
  await app.register(rateLimit, { global: false });
  const byToken = (request: FastifyRequest): string => findToken(request) ?? request.ip;
  const limiters = new Map(
    Object.entries(BUDGETS).map(([name, { max, timeWindow }]) => [
      name,
      app.createRateLimit({
        max: Math.ceil(max * factor),
        timeWindow,
        ...(name === 'device' && { keyGenerator: byToken }),
      }),
    ]),
  );

  app.addHook('onRequest', async (request, reply) => {
    // Narrowest limit first, so that one runaway phone does not use up its whole IP address's budget.
    for (const name of ['device', request.routeOptions.config.budget, 'address']) {
      const spent = await limiters.get(name ?? '')?.(request);
      if (!spent || spent.isAllowed || !spent.isExceeded) continue;
      void reply.header('retry-after', spent.ttlInSeconds);
      throw new RequestError(
        429,
        'too-many-requests',
        `The server got too many requests. Try again in ${spent.ttlInSeconds} seconds.`,
      );
    }
  });
}
