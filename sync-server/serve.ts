import { mkdir } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { join, resolve } from 'node:path';
import { buildHttpApp } from './http-app.js';
import { openSqliteStore } from './store/sqlite-store.js';
import type { Store } from './store/store.js';
import { SyncService } from './sync/sync-service.js';

export interface ServeOptions {
  readonly port: number;
  readonly host: string;
  readonly data: string;
  readonly appFiles: string;
}

export interface RunningServer {
  readonly url: string;
  readonly databaseFile: string;
  close(): Promise<void>;
}

export async function serve({ port, host, data, appFiles }: ServeOptions): Promise<RunningServer> {
  const databaseFile = resolve(join(data, 'tableside.sqlite'));
  const store = await openStore(data, databaseFile);
  const app = await buildHttpApp({ sync: new SyncService(store), appFiles, logger: { level: 'warn' } });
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
    databaseFile,
    close,
  };
}

async function openStore(folder: string, file: string): Promise<Store> {
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    return await openSqliteStore(file);
  } catch (error) {
    throw new Error(`Cannot use ${file}: ${(error as Error).message}`, { cause: error });
  }
}

function browsable(host: string): string {
  if (host === '0.0.0.0' || host === '::') return 'localhost';
  return host.includes(':') ? `[${host}]` : host;
}
