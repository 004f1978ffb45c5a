import { chromium } from '@playwright/test';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchOptions } from './playwright.config.js';
import { Device } from './support/device.js';
import { expect, PHONE, TABLET, test } from './support/fixtures.js';
import { inspect } from './support/inspect.js';
import { turnIntoNextBuild } from './support/next-build.js';
import { servePage } from './support/other-site.js';
import { ROOT, Server } from './support/server.js';

let folder: string;
test.beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'tableside-'))));
test.afterEach(() => rmSync(folder, { recursive: true, force: true }));

/** A server whose files a test may change. */
async function startCopyOfServer() {
  for (const name of ['dist', 'package.json'])
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  const server = new Server(folder);
  await server.start();
  return server;
}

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

test('an update waits for a tap through a fight, and loses nothing', async ({ newDevice }) => {
  const server = await startCopyOfServer();
  try {
    const [phone, player] = [await newDevice(PHONE), await newDevice(PHONE)];
    await phone.createCampaign(server.url, 'Across versions', 'D6');
    const invite = await phone.share();
    await phone.readyForOffline();
    await phone.page.reload();
    await phone.sheet.createCharacter('Kael');
    await phone.sheet.addSkill('Dodge', '4d6');
    await phone.goTo('Fight');
    await phone.tap('New encounter');
    await phone.fight.add('Troll');
    await phone.fight.setInitiative('Troll', 7);
    await phone.tap('Start encounter');
    await phone.page.evaluate(() => (document.body.dataset['loaded'] = 'once'));

    await server.kill();
    turnIntoNextBuild(join(folder, 'dist/app'));
    await server.start();
    await phone.page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    await expect(phone.page.getByText('An update is ready.')).toBeVisible();

    await server.kill();
    await phone.tap('Next turn');
    await expect(phone.fight.turn).toContainText('Round 2');
    await phone.goTo('Roll');
    const total = await phone.sheet.roll('Dodge');
    await phone.goTo('Table');
    // This screen's script was never loaded, and the server has it no more.
    await phone.follow('Backup and export');
    await expect(phone.page).toHaveTitle(/^Backup/);
    await expect(phone.page.locator('body')).toHaveAttribute('data-loaded', 'once');
    await expect(phone.page.locator('html')).not.toHaveAttribute('data-build');

    await phone.tap('Reload');
    await expect(phone.page.locator('html')).toHaveAttribute('data-build', 'next');
    await expect(phone.status).toHaveText(/^Offline · \d+ waiting/);
    await server.start();
    await player.join(invite, 'Ann');
    for (const device of [phone, player]) {
      await expect.poll(() => device.log()).toEqual([expect.stringMatching(`^Kael Dodge .*${total}$`)]);
      await device.goTo('Fight');
      await expect(device.fight.turn).toContainText('Round 2');
    }
  } finally {
    await server.wipe();
  }
});

test('the app opens and rolls whatever answers at its address, and updates later', async ({ newDevice }) => {
  const server = await startCopyOfServer();
  try {
    const phone = await newDevice(PHONE);
    const { page } = phone;
    await phone.createCampaign(server.url, 'Behind a proxy', 'D6');
    await phone.share();
    await phone.goTo('Roll');
    await phone.readyForOffline();
    const installation = () =>
      page.evaluate(async () => ({
        workers: (await navigator.serviceWorker.getRegistrations()).length,
        caches: await caches.keys(),
      }));
    const installed = await installation();
    await server.kill();
    turnIntoNextBuild(join(folder, 'dist/app'));

    const answers = [
      ['proxy', 502, 'Bad gateway'],
      ['tunnel', 404, 'No such tunnel'],
      ['login', 200, '<h1>Log in</h1>'],
      // With a real manifest for every file, an update begins and then breaks off.
      ['broken update', 200, readFileSync(join(folder, 'dist/app/ngsw.json'), 'utf8')],
    ] as const;
    for (const [name, status, body] of answers) {
      const proxy = await servePage(status, body, Number(new URL(server.url).port));
      try {
        await phone.checkForUpdate();
        expect(proxy.asked).toContainEqual(expect.stringContaining('ngsw.json'));
        await page.reload();
        await phone.tap('Dice');
        await page.getByLabel('Dice to roll').fill(`2d6 past the ${name}`);
        await phone.tap('Roll');
        await expect(phone.sheet.stage).toContainText(`past the ${name}`);
        await phone.tap('Skills');
        expect(await installation()).toEqual({
          workers: 1,
          caches: expect.arrayContaining(installed.caches),
        });
      } finally {
        await proxy.stop();
      }
    }

    await server.start();
    await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    await expect(page.getByText('An update is ready.')).toBeVisible();
    await expect(phone.status).toHaveText('Synced');

    // The browser loses a file of the running version, which the server no longer has either.
    await page.evaluate(async () => {
      const { src } = document.querySelector('script[src^="main-"]') as HTMLScriptElement;
      for (const name of await caches.keys())
        await (await caches.open(name)).delete(src, { ignoreVary: true });
      await fetch(src, { cache: 'no-store' });
    });
    await expect(page.getByRole('alert')).toContainText('Part of the app is missing');
    await expect(phone.button('Later')).toHaveCount(0);
    await inspect(phone, 'missing-files');
    await phone.tap('Reload');
    await expect(page.locator('html')).toHaveAttribute('data-build', 'next');
    await expect.poll(() => phone.log()).toHaveLength(answers.length);
  } finally {
    await server.wipe();
  }
});

test('installing is offered once there is a campaign to keep', async ({ server, newDevice }) => {
  const phone = await newDevice(PHONE);
  const install = phone.button('Install the app');
  await phone.page.goto(server.url);
  await expect(phone.button('New campaign')).toBeVisible();
  // A test's throw-away profile gets no offer from Chromium itself.
  const isHeldBack = await phone.page.evaluate(() => {
    const prompt = async () => (document.body.dataset['prompted'] = 'yes');
    return !dispatchEvent(Object.assign(new Event('beforeinstallprompt', { cancelable: true }), { prompt }));
  });
  expect(isHeldBack).toBe(true);
  await phone.tap('New campaign');
  await expect(phone.dialog).toBeVisible();
  await expect(install).toHaveCount(0);
  await phone.dialog.getByLabel('Campaign name').fill('Kept');
  await phone.dialog.getByRole('radio', { name: 'D6' }).check();
  await phone.confirm('Create campaign');
  await phone.goTo('Table');
  await expect(install).toBeVisible();
  await phone.follow('All campaigns');
  await expect(phone.page.getByRole('link', { name: /^Kept/ })).toBeVisible();
  await inspect(phone, 'install-offer');
  await install.click();
  await expect(phone.page.locator('body')).toHaveAttribute('data-prompted', 'yes');
  await expect(install).toHaveCount(0);
});

test('an iPhone is shown how to install, and to take the invite along', async ({ server, newDevice }) => {
  const userAgent = 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Safari/604.1';
  const gm = await newDevice(TABLET);
  const safari = await newDevice({ ...PHONE, userAgent, permissions: ['clipboard-read', 'clipboard-write'] });
  await gm.createCampaign(server.url, 'Orchard', 'D6');
  await safari.page.goto(await gm.share());
  await safari.tap('Install the app first');
  await safari.tap('Copy the invite');
  await expect(safari.dialog).toContainText('The invite is copied.');
  await inspect(safari, 'install-on-ios');

  const installed = await newDevice({ ...PHONE, userAgent });
  await installed.page.addInitScript(() => Object.assign(navigator, { standalone: true }));
  await installed.paste(server.url, await safari.page.evaluate(() => navigator.clipboard.readText()));
  await expect(installed.page.getByRole('heading', { name: 'Orchard' })).toBeVisible();
  await expect(installed.button(/^Install/)).toHaveCount(0);
});
