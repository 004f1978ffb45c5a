import { chromium } from '@playwright/test';
import { createHash } from 'node:crypto';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchOptions } from './playwright.config.js';
import { Device } from './support/device.js';
import { expect, PHONE, test } from './support/fixtures.js';
import { ROOT, Server } from './support/server.js';

let folder: string;
test.beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'tableside-'))));
test.afterEach(() => rmSync(folder, { recursive: true, force: true }));

test('the app can be installed, and keeps its data when the browser closes', async ({ server }) => {
  // Chromium installs nothing from the throw-away profile of an ordinary test.
  const launch = async () =>
    new Device(
      await (await chromium.launchPersistentContext(folder, { ...launchOptions, ...PHONE })).newPage(),
    );
  const phone = await launch();
  await phone.createCampaign(server.url, 'Kept', 'D6');
  await phone.readyForOffline();
  const devtools = await phone.page.context().newCDPSession(phone.page);
  expect((await devtools.send('Page.getInstallabilityErrors')).installabilityErrors).toEqual([]);
  const { icons } = await (await phone.page.request.get(`${server.url}manifest.webmanifest`)).json();
  const maskable = icons.filter(({ purpose }) => purpose === 'maskable');
  const widths = maskable.map(async ({ src }) =>
    (await (await phone.page.request.get(server.url + src)).body()).readUInt32BE(16),
  );
  expect(await Promise.all(widths)).toEqual([192, 512]);
  await phone.page.context().close();

  await server.kill();
  const again = await launch();
  await again.page.goto(server.url);
  await expect(again.page.getByRole('link', { name: 'Kept' })).toBeVisible();
  await again.page.context().close();
});

test('the first launch rolls a die before any set-up', async ({ server, newDevice }) => {
  const phone = await newDevice(PHONE);
  await phone.loadDice([17]);
  await phone.page.goto(server.url);
  await phone.tap('Roll d20');
  await expect(phone.sheet.total).toHaveText('17');
  expect(
    parseFloat(await phone.sheet.total.evaluate((total) => getComputedStyle(total).fontSize)),
  ).toBeGreaterThanOrEqual(72);
  await phone.page.reload();
  await expect(phone.sheet.total).toHaveText('17');
});

test('an update is offered, and waits for a tap', async ({ newDevice }) => {
  for (const name of ['dist', 'package.json'])
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  const server = new Server(folder);
  await server.start();
  try {
    const phone = await newDevice(PHONE);
    await phone.createCampaign(server.url, 'Across versions', 'D6');
    await phone.readyForOffline();
    await phone.page.reload();

    const [index, manifest] = ['index.html', 'ngsw.json'].map((name) => join(folder, 'dist/app', name));
    writeFileSync(index, readFileSync(index, 'utf8').replace('<html', '<html data-build="next"'));
    const worker = JSON.parse(readFileSync(manifest, 'utf8'));
    worker.hashTable['/index.html'] = createHash('sha1').update(readFileSync(index)).digest('hex');
    writeFileSync(manifest, JSON.stringify(worker));

    await phone.sheet.createCharacter('Kael');
    await phone.page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    await expect(phone.page.getByText('An update is ready.')).toBeVisible();
    await expect(phone.page.locator('html')).not.toHaveAttribute('data-build');
    await phone.tap('Reload');
    await expect(phone.page.locator('html')).toHaveAttribute('data-build', 'next');
    await expect(phone.page.getByTestId('character')).toHaveText('Kael');
  } finally {
    await server.wipe();
  }
});
