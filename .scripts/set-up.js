import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import { rebundleAsClassicScripts } from './classic-scripts.js';
import { patchServiceWorker } from './service-worker.js';
import { filesUnder, fingerprint, root, run, runTool, stop, unlessDone } from './shell.js';

const BUILD_INPUTS = [
  'src',
  'sync-server',
  'migrations',
  '.scripts/classic-scripts.js',
  '.scripts/service-worker.js',
  'angular.json',
  'tsconfig.json',
  'package-lock.json',
];

export async function installWhenNeeded() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    stop(`Tableside needs Node 20.19 or later, and this is ${process.version}.`);
  // SQLite is compiled for one version of Node's interface.
  const current = fingerprint([join(root, 'package-lock.json')], process.versions.modules);
  await unlessDone('node_modules/.tableside-stamp', current, () => {
    console.log('Installing dependencies. The first time takes a few minutes.');
    if (!run('npm', ['ci', '--include=dev', '--no-audit', '--no-fund'], { TABLESIDE_BUILD: 'later' }))
      stop('Installing failed: see above.');
  });
}

export async function buildWhenNeeded() {
  const sources = BUILD_INPUTS.flatMap((path) => filesUnder(join(root, path))).filter(
    (file) => !file.endsWith('.spec.ts'),
  );
  await unlessDone('dist/.stamp', fingerprint(sources), async () => {
    console.log('Building.');
    rmSync(join(root, 'dist'), { recursive: true, force: true });
    if (!runTool('typescript', 'tsc', []) || !runTool('@angular/cli', 'ng', ['build']))
      stop('Building failed: see above.');
    await rebundleAsClassicScripts();
    patchServiceWorker();
    for (const file of filesUnder(join(root, 'dist/app')).filter((name) => /\.(js|css)$/.test(name))) {
      writeFileSync(`${file}.br`, brotliCompressSync(readFileSync(file)));
    }
  });
}
