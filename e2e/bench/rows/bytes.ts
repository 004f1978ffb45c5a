import { chromium } from '@playwright/test';
import { build } from 'esbuild';
import { brotliCompressSync } from 'node:zlib';
import { launchOptions } from '../../playwright.config.js';
import { BYTE_BUDGET, fetchedForFirstRoll, sizeOf } from '../../support/first-roll.js';
import { PHONE } from '../../support/fixtures.js';
import { ROOT } from '../../support/server.js';
import { report } from '../figures.js';

const kB = (size) => `${(size / 1000).toFixed(1)} kB`;

export async function bytes(setup) {
  const { outputFiles } = await build({
    stdin: { contents: 'export { DiceRoll } from "@dice-roller/rpg-dice-roller"', resolveDir: ROOT },
    bundle: true,
    minify: true,
    write: false,
    format: 'esm',
    external: ['crypto'],
  });
  const library = `${kB(brotliCompressSync(outputFiles[0].contents).length)}, the dice library alone`;
  const browser = await chromium.launch(launchOptions);
  setup.atTheEnd(() => browser.close());
  const page = await browser.newPage({ ...PHONE, serviceWorkers: 'block' });
  const size = sizeOf(await fetchedForFirstRoll(page, (await setup.server()).url));
  await browser.close();
  report('Script and style before the first roll', kB(size), library, kB(BYTE_BUDGET), size <= BYTE_BUDGET);
}
