import { test as base, expect, type BrowserContext, type BrowserContextOptions } from '@playwright/test';
import { Device } from './device.js';
import { Server } from './server.js';

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
export const TABLET = { viewport: { width: 1180, height: 820 }, hasTouch: true };

interface Fixtures {
  server: Server;
  /** A second server, which the test must start itself. */
  otherServer: Server;
  newDevice: (options: BrowserContextOptions) => Promise<Device>;
}

export const test = base.extend<Fixtures>({
  server: async ({ browserName: _ }, use) => {
    const server = new Server();
    await server.start();
    await use(server);
    await server.wipe();
  },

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
