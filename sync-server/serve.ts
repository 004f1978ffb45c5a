import type { AddressInfo } from 'node:net';
import { buildHttpApp, type HttpAppOptions } from './http-app.js';
import { openStore, type StoreOptions } from './store/open-store.js';
import { MEGABYTE } from './sync/settings.js';
import { SyncService } from './sync/sync-service.js';

export interface ServeOptions extends StoreOptions, Omit<HttpAppOptions, 'sync'> {
  readonly port: number;
  readonly host: string;
  readonly serverKey?: string;
  readonly maxCampaignMb?: number;
}

export interface RunningServer {
  readonly url: string;
  close(): Promise<void>;
}

export async function serve(options: ServeOptions): Promise<RunningServer> {
  const { port, host, serverKey, maxCampaignMb } = options;
  const store = await openStore(options);
  const sync = new SyncService(store, {
    serverKey,
    ...(maxCampaignMb && { maxCampaignSize: maxCampaignMb * MEGABYTE }),
  });
  const app = await buildHttpApp({ logger: { level: 'warn' }, ...options, sync }).catch(
    async (error: unknown) => {
      await store.close();
      throw error;
    },
  );
  const close = async (): Promise<void> => {
    await app.close();
    await store.close();
  };
  try {
    await app.listen({ port, host });
  } catch (error) {
    await close();
    const { code, message } = error as NodeJS.ErrnoException;
    const reason = code === 'EADDRINUSE' ? 'the port is in use. Choose another with --port.' : message;
    throw new Error(`Cannot listen on ${host}:${port}: ${reason}`, { cause: error });
  }
  return {
    url: `http://${browsable(host)}:${(app.server.address() as AddressInfo).port}/`,
    close,
  };
}

function browsable(host: string): string {
  if (host === '0.0.0.0' || host === '::') return 'localhost';
  return host.includes(':') ? `[${host}]` : host;
}
