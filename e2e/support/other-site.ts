import { expect, type Page } from '@playwright/test';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Launch options that keep the back/forward cache, which Playwright disables by default. */
export const WITH_BACK_FORWARD_CACHE = { ignoreDefaultArgs: ['--disable-back-forward-cache'] };

/** Answers every request with one page, to stand in for another site or a proxy's error page. */
export async function servePage(status: number, html: string, port = 0) {
  const asked: string[] = [];
  const server = createServer((request, reply) => {
    asked.push(request.url ?? '');
    reply.writeHead(status, { 'content-type': 'text/html' }).end(html);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    asked,
    async stop() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

/** Goes to another site and back, and fails unless the browser kept the page in its back/forward cache. */
export async function leaveAndComeBack(page: Page, whileAway?: () => Promise<unknown>) {
  const site = await servePage(200, '<title>Another site</title>');
  try {
    await page.evaluate(() =>
      addEventListener('pageshow', ({ persisted }) => (document.body.dataset['persisted'] = `${persisted}`), {
        once: true,
      }),
    );
    await page.goto(`http://table.test:${site.port}/`);
    await whileAway?.();
    // A restored page fires no load event.
    await page.goBack({ waitUntil: 'commit' });
    const outcome = () =>
      page.evaluate(() => {
        const [navigation] = performance.getEntriesByType('navigation');
        return document.body?.dataset['persisted'] ?? JSON.stringify(navigation?.toJSON().notRestoredReasons);
      });
    await expect.poll(outcome).toBe('true');
  } finally {
    await site.stop();
  }
}
