import { availableParallelism } from 'node:os';
import { installWhenNeeded } from './set-up.js';
import { captureTool, stop } from './shell.js';

/** The slowest come first, so that no core is left with a long one at the end. */
const CHECKS = {
  lint: ['eslint', 'eslint', ['--max-warnings', '0', '.']],
  'app and template types': ['@angular/compiler-cli', 'ngc', ['-p', 'src/app', '--noEmit']],
  format: ['prettier', 'prettier', ['--check', '--log-level', 'warn', '.']],
  'library and server types': ['typescript', 'tsc', ['--noEmit']],
  imports: ['dependency-cruiser', 'depcruise', ['src', 'sync-server', 'migrations']],
  'unused code': ['knip', 'knip', []],
  'domain types': ['typescript', 'tsc', ['-p', 'src/domain']],
};

/** The build compiles the same two projects, and fails on the same errors. */
const DONE_BY_BUILD = ['app and template types', 'library and server types'];

const skipped = process.argv.includes('--before-build') ? DONE_BY_BUILD : [];
const waiting = Object.entries(CHECKS).filter(([name]) => !skipped.includes(name));
const failed = [];

async function runWaitingChecks() {
  while (waiting.length > 0) {
    const [name, tool] = waiting.shift();
    const start = Date.now();
    const { succeeded, output } = await captureTool(...tool);
    console.log(`Checked ${name} in ${Math.round((Date.now() - start) / 1000)} s`);
    process.stdout.write(output);
    if (!succeeded) failed.push(name);
  }
}

await installWhenNeeded();
await Promise.all(Array.from({ length: availableParallelism() }, runWaitingChecks));
if (failed.length > 0) stop(`Failed: ${failed.join(', ')}`);
