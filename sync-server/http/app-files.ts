import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { RequestError } from '../sync/request-error.js';

/** The build puts a hash in the name of every file that may be cached for good. */
const HASHED_NAME = /-[\w-]{8}\.(js|css|woff2)(\.br)?$/;

export async function addAppFiles(app: FastifyInstance, root: string): Promise<void> {
  await app.register(fastifyStatic, {
    root,
    preCompressed: true,
    cacheControl: false,
    setHeaders: (reply, path) => {
      void reply.header(
        'cache-control',
        HASHED_NAME.test(path) ? 'public, max-age=31536000, immutable' : 'no-cache',
      );
    },
  });

  app.setNotFoundHandler((request, reply) => {
    // Page loads, such as an invite link, fall back to index.html. A missing script must get a 404.
    if (request.method === 'GET' && request.headers.accept?.includes('text/html'))
      return reply.sendFile('index.html');
    throw new RequestError(404, 'not-found', 'There is nothing at this address.');
  });
}
