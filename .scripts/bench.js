import './build.js';
import { findOrInstallChrome } from './chrome.js';
import { run } from './shell.js';

const env = { CHROME_BIN: await findOrInstallChrome() };
if (!run(process.execPath, ['--import', 'tsx', 'e2e/bench/main.ts', ...process.argv.slice(2)], env))
  process.exitCode = 1;
