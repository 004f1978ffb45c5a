import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { run, runTool, stop } from './shell.js';

const NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'chrome.exe',
];

function onPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

async function fromPlaywright() {
  const path = (await import('@playwright/test')).chromium.executablePath();
  if (!existsSync(path)) runTool('@playwright/test', 'playwright', ['install', '--no-shell', 'chromium']);
  return existsSync(path) ? path : undefined;
}

function fromDebian() {
  if (!onPath(['apt-get'])) return undefined;
  // With -n, sudo fails in place of asking for a password.
  const [program, ...prefix] = [...(process.getuid?.() === 0 ? [] : ['sudo', '-n']), 'apt-get'];
  const apt = (...args) => run(program, [...prefix, '-qq', ...args], { DEBIAN_FRONTEND: 'noninteractive' });
  return apt('update') && apt('install', '-y', 'chromium') ? onPath(NAMES) : undefined;
}

export async function findOrInstallChrome() {
  const { CHROME_BIN: chosen } = process.env;
  if (chosen)
    return existsSync(chosen)
      ? chosen
      : (onPath([chosen]) ?? stop(`CHROME_BIN is ${chosen}, which does not exist.`));
  return (
    onPath(NAMES) ??
    (await fromPlaywright()) ??
    fromDebian() ??
    stop(
      'No Chrome was found and none could be installed. Install Chrome or Chromium, and set CHROME_BIN to it.',
    )
  );
}
