import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** A minimal static host: files and folder indexes, with no fallback to the app. A 404 page is optional. */
export async function hostFiles(root: string, tls: { tlsCert: string; tlsKey: string }, notFound?: string) {
  const options = { cert: readFileSync(tls.tlsCert), key: readFileSync(tls.tlsKey) };
  const server = createServer(options, (request, reply) => {
    const { pathname } = new URL(request.url ?? '', 'https://host');
    const file = join(root, pathname.replace(/\/$/, '/index.html'));
    const found = statSync(file, { throwIfNoEntry: false });
    if (found?.isDirectory()) return void reply.writeHead(301, { location: `${pathname}/` }).end();
    const sent = found ? file : notFound;
    reply.writeHead(found ? 200 : 404, { 'content-type': TYPES[extname(sent ?? '')] ?? 'text/plain' });
    reply.end(sent && readFileSync(sent));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `https://table.test:${(server.address() as AddressInfo).port}/`,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
