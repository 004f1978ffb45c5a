#!/usr/bin/env node
// Before any schema is made. Compiled, they check a change in a fraction of the time.
import 'zod/compile';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { buildCommandLine } from './command-line.js';
import { placeOf } from './store/open-store.js';

const require = createRequire(import.meta.url);
const manifest = require.resolve('tableside/package.json');
const { version } = require(manifest) as { version: string };

try {
  await buildCommandLine(version, {
    async serve(flags) {
      const { serve } = await import('./serve.js');
      const server = await serve({ ...flags, appFiles: join(dirname(manifest), 'dist/app') });
      for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void server.close());
      console.log(`Tableside is running at ${server.url}\nShared campaigns are kept in ${placeOf(flags)}`);
    },
    recover: async (campaign, flags) =>
      console.log(await (await import('./recover.js')).recover(campaign, flags)),
    backup: async (file, flags) => console.log(await (await import('./backup.js')).backUp(file, flags)),
    inspect: async (file, flags) => console.log(await (await import('./inspect.js')).inspect(file, flags)),
  }).parseAsync();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
