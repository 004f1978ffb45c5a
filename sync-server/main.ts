#!/usr/bin/env node
// Must be imported before any schema is created. Compiled schemas validate changes much faster.
import 'zod/compile';
import { hash } from 'node:crypto';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { useSha256 } from '../src/domain/changes/hash.js';
import { buildCommandLine } from './cli/command-line.js';
import { databaseLocationOf } from './store/open-store.js';

const require = createRequire(import.meta.url);
const manifest = require.resolve('tableside/package.json');
const { version } = require(manifest) as { version: string };
const appFiles = join(dirname(manifest), 'dist/app');

useSha256((text) => hash('sha256', text));

function report(error: unknown): void {
  console.error((error as Error).message);
  process.exitCode = 1;
}

await buildCommandLine(version, {
  async serve(flags) {
    const [{ serve }, { startupMessage }] = await Promise.all([
      import('./cli/serve.js'),
      import('./cli/startup-message.js'),
    ]);
    // When the log goes to a file on a full disk, its failed write would otherwise end the server.
    process.stderr.on('error', () => undefined);
    const server = await serve({ ...flags, appFiles });
    // Not `once`: under npx, Ctrl+C arrives from the terminal and again from npm.
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void server.close().catch(report));
    console.log(
      startupMessage(server, { ...flags, place: databaseLocationOf(flags), colours: process.stdout.isTTY }),
    );
  },
  exportApp: async (folder, flags) =>
    console.log(await (await import('./cli/export-app.js')).exportApp(folder, { ...flags, appFiles })),
  recover: async (campaign, flags) =>
    console.log(await (await import('./cli/recover.js')).recover(campaign, flags)),
  backup: async (file, flags) => console.log(await (await import('./cli/backup.js')).backUp(file, flags)),
  inspect: async (file, flags) => console.log(await (await import('./cli/inspect.js')).inspect(file, flags)),
})
  .parseAsync()
  .catch(report);
