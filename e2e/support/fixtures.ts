import { test as base, expect, type BrowserContext, type BrowserContextOptions } from '@playwright/test';
import { Device } from './device.js';
import { Server } from './server.js';

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
export const TABLET = { viewport: { width: 1180, height: 820 }, hasTouch: true };

/** For journeys that stay online. Installing the service worker takes each device about two seconds of CPU time. */
export const WITHOUT_SERVICE_WORKER = { serviceWorkers: 'block' } as const;

interface Fixtures {
  /** A running server, which may hold the campaigns of earlier tests. */
  server: Server;
  /** An empty server, which the test must start itself. */
  otherServer: Server;
  newDevice: (options: BrowserContextOptions) => Promise<Device>;
}

/** One address may create only 100 campaigns an hour, so a server is replaced well before that. */
const TESTS_PER_SERVER = 15;

/** Starting a server takes over a second, so a worker keeps one for as long as no test stops it. */
class ReusedServer {
  private server?: Server;
  private testsLeft = 0;

  async take() {
    if (this.server && this.testsLeft-- > 0 && this.server.isInFirstRun) return this.server;
    await this.discard();
    [this.server, this.testsLeft] = [new Server(), TESTS_PER_SERVER - 1];
    await this.server.start();
    return this.server;
  }

  async discard() {
    await this.server?.wipe();
  }
}

export const test = base.extend<Fixtures, { reusedServer: ReusedServer }>({
  reusedServer: [
    async ({ browserName: _ }, use) => {
      const reused = new ReusedServer();
      await use(reused);
      await reused.discard();
    },
    { scope: 'worker' },
  ],

  server: async ({ reusedServer }, use) => use(await reusedServer.take()),

  otherServer: async ({ browserName: _ }, use) => {
    const server = new Server();
    await use(server);
    await server.wipe();
  },

  // Every test also fails on an uncaught error or a content security policy violation.
  newDevice: async ({ browser }, use) => {
    const contexts: BrowserContext[] = [];
    const faults: string[] = [];
    await use(async (options) => {
      const context = await browser.newContext({ colorScheme: 'dark', ...options });
      contexts.push(context);
      context.on('weberror', (fault) => faults.push(String(fault.error().stack)));
      context.on('console', (message) => {
        if (
          message.type() === 'error' &&
          !/Failed to load resource|WebSocket connection|Cross-Origin-Opener-Policy/.test(message.text())
        ) {
          faults.push(message.text());
        }
      });
      return new Device(await context.newPage());
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
  },
});

export { expect };
