import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { root, stop } from './shell.js';

/** Changes to Angular's worker, which has no option for any of them. Each must match `count` times. */
const PATCHES = [
  // The worker runs this when an update breaks off half way, and when a file arrives with the wrong content.
  // From then on it sends every reload to the network, although it still holds a whole version. Without the
  // statement it keeps to that version, and retries at its next check.
  { from: /this\.state = DriverReadyState\.EXISTING_CLIENTS_ONLY;/g, to: '', count: 2 },
  // The worker writes to disk which version a new page belongs to, and only then answers the page. That delays
  // every start, although the answer does not depend on the write.
  {
    from: /(?<=this\.clientVersionMap\.set\((?:clientId|event\.resultingClientId), [\w.]+\);\s+)await(?= this\.sync)/g,
    to: 'void',
    count: 2,
  },
  // On localhost the worker checks every cached file before its first answer. Only a first visit needs that.
  { from: /assignments = \{\};(?=\s+latest = )/g, to: '$& this.isFirstVisit = true;', count: 1 },
  { from: /if \((?=isLocalhost\(this\.scope)/g, to: '$&this.isFirstVisit && ', count: 1 },
];

/**
 * Makes the built service worker start quickly, and keep the app usable whatever answers at its address. The
 * file keeps its name, so that a browser replaces an older worker the first time that it reaches the server.
 */
export function patchServiceWorker() {
  // This script is loaded before the dependencies are installed.
  const { buildSync } = createRequire(import.meta.url)('esbuild');
  const file = join(root, 'dist/app/ngsw-worker.js');
  let source = readFileSync(file, 'utf8');
  for (const { from, to, count } of PATCHES) {
    if (source.match(from)?.length !== count)
      stop('Angular’s service worker has changed: review .scripts/service-worker.js.');
    source = source.replace(from, to);
  }
  const { outputFiles } = buildSync({
    entryPoints: [join(root, 'src/app/service-worker/prelude.ts')],
    absWorkingDir: root,
    bundle: true,
    write: false,
  });
  writeFileSync(file, outputFiles[0].text + source);
}
