// Journeys that need programs which `npm test` does not install: see e2e/manual.
import './build.js';
import { findOrInstallChrome } from './chrome.js';
import { runTool } from './shell.js';

const args = ['test', '--config', 'e2e/manual', ...process.argv.slice(2)];
const env = { CHROME_BIN: await findOrInstallChrome() };
process.exitCode = runTool('@playwright/test', 'playwright', args, env) ? 0 : 1;
