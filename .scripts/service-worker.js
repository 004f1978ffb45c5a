import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { root, stop } from './shell.js';

/**
 * Angular's worker runs this statement when an update breaks off half way, and when a file arrives with the
 * wrong content. From then on it sends every reload to the network, although it still holds a whole version.
 * It has no option for this. Without the statement it keeps to that version, and retries at its next check.
 */
const STOP_SERVING = 'this.state = DriverReadyState.EXISTING_CLIENTS_ONLY;';

/**
 * Makes the built service worker keep the app usable whatever answers at its address. The file keeps its
 * name, so that a browser replaces an older worker the first time that it reaches the server.
 */
export function hardenServiceWorker() {
  // This script is loaded before the dependencies are installed.
  const { buildSync } = createRequire(import.meta.url)('esbuild');
  const file = join(root, 'dist/app/ngsw-worker.js');
  const parts = readFileSync(file, 'utf8').split(STOP_SERVING);
  if (parts.length !== 3) stop('Angular’s service worker has changed: review .scripts/service-worker.js.');
  const { outputFiles } = buildSync({
    entryPoints: [join(root, 'src/app/service-worker/prelude.ts')],
    absWorkingDir: root,
    bundle: true,
    write: false,
  });
  writeFileSync(file, outputFiles[0].text + parts.join(''));
}
