import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Device } from './support/device.js';
import { expect, PHONE, test } from './support/fixtures.js';
import { ROOT } from './support/server.js';

/** What a returning player may need before their first roll. Bytes are as parsed, since they come from a cache. */
const BUDGET = { scripts: 6, bytesOnPage: 645_000, bytesInWorker: 290_000, databases: 7 };

const sizeOf = (urls: string[]) =>
  urls.reduce((sum, url) => sum + readFileSync(join(ROOT, 'dist/app', new URL(url).pathname)).length, 0);

const scriptsFetched = () =>
  performance.getEntriesByType('resource').flatMap(({ name }) => (name.endsWith('.js') ? name : []));

async function makeLongSheet(phone: Device, url: string) {
  await phone.createCampaign(url, 'Long', 'Rolemaster');
  await phone.page.goto(phone.page.url().replace(/roll$/, 'import'));
  const rows = Array.from({ length: 60 }, (_, index) => `Edda,Skill ${index},d100+${index}`);
  await phone.chooseFile({
    name: 'skills.csv',
    buffer: Buffer.from(['Character,Skill,Roll', ...rows].join('\n')),
  });
  await phone.tap('Import');
  await expect(phone.page.getByRole('heading', { name: 'Imported' })).toBeVisible();
  await phone.goTo('Roll');
}

test('a returning player’s first roll stays within its budget, and the rest of the sheet follows', async ({
  server,
  newDevice,
}) => {
  const phone = await newDevice(PHONE);
  const { page, sheet } = phone;
  await makeLongSheet(phone, server.url);
  await phone.share();
  await phone.goTo('Roll');
  await phone.readyForOffline();
  // With the long timers held back, nothing that is put off until after the start can load, on any machine.
  await page.addInitScript(() => {
    const held: (() => unknown)[] = [];
    Object.assign(self, { release: () => held.forEach((start) => start()) });
    for (const name of ['setTimeout', 'setInterval'] as const) {
      const real = self[name].bind(self);
      const holding = (run: () => void, delay = 0) =>
        delay < 300 ? real(run, delay) : -held.push(() => real(run, delay));
      Object.assign(self, { [name]: holding });
    }
  });
  await page.goto(`${page.url()}?from=bookmark`);
  await sheet.skills.first().click();
  await expect(sheet.total).toBeVisible();
  // Other tabs repeat a result in a notice. A query in the address must not make this one count as another.
  expect(await phone.button('Dismiss').count()).toBe(0);

  const worker = await phone.storageWorker();
  const all = new Set([
    worker.url(),
    ...(await page.evaluate(scriptsFetched)),
    ...(await worker.evaluate(scriptsFetched)),
  ]);
  const inWorker = [...all].filter((url) => /\/(worker|chunk)-/.test(url));
  const onPage = [...all].filter((url) => !inWorker.includes(url));
  expect(onPage.length + inWorker.length).toBeLessThanOrEqual(BUDGET.scripts);
  expect(sizeOf(onPage)).toBeLessThanOrEqual(BUDGET.bytesOnPage);
  expect(sizeOf(inWorker)).toBeLessThanOrEqual(BUDGET.bytesInWorker);
  expect((await page.evaluate(() => indexedDB.databases())).length).toBeLessThanOrEqual(BUDGET.databases);

  const drawn = await sheet.skills.count();
  expect(drawn).toBeLessThan(20);
  await expect(sheet.skills.nth(drawn - 1)).not.toBeInViewport();
  await page.evaluate('release()');
  await expect(sheet.skills).toHaveCount(60);
  await sheet.skills.last().click();
  await expect(sheet.stage).toContainText('Skill 59');
  for (const fixed of [sheet.total, phone.button('Dice')]) await expect(fixed).toBeInViewport({ ratio: 1 });
});

test('the installed app opens where its owner left off, and a browser’s tab on the list', async ({
  server,
  newDevice,
}) => {
  const phone = await newDevice(PHONE);
  const { page } = phone;
  await page.addInitScript(() => Object.assign(navigator, { standalone: !sessionStorage['inBrowser'] }));
  const listed = page.getByRole('link', { name: /^Kept/ });
  await phone.createCampaign(server.url, 'Kept', 'D6');
  await phone.goTo('Fight');
  const fight = page.url();
  await page.goto(server.url);
  await expect(page.getByRole('link', { name: 'Fight' })).toHaveAttribute('aria-current', 'page');
  expect(page.url()).toBe(fight);

  await page.goto(`${server.url}join`);
  await expect(page.getByLabel('Invite link')).toBeVisible();
  await page.evaluate(() => (sessionStorage['inBrowser'] = 'yes'));
  await page.goto(server.url);
  await expect(listed).toBeVisible();
  await page.evaluate(() => sessionStorage.clear());

  await page.goto(server.url);
  await phone.follow('All campaigns');
  await expect(listed).toBeVisible();
  await page.goto(server.url);
  await expect(listed).toBeVisible();
});

test('a dialog that could not be fetched says so, and the dice still roll', async ({ server, newDevice }) => {
  const phone = await newDevice({ ...PHONE, serviceWorkers: 'block' });
  const { page } = phone;
  await phone.createCampaign(server.url, 'Cut off', 'D&D 5e');
  const hasRollTab = (url: URL) =>
    readFileSync(join(ROOT, 'dist/app', url.pathname), 'utf8').includes('"ts-roll-tab"');
  const core = await page.locator('link[as=script]').evaluate((link: HTMLLinkElement) => link.href);
  await page.route(
    (url) => url.pathname.startsWith('/part-') && url.href !== core && !hasRollTab(url),
    (route) => route.abort(),
  );
  await page.reload();
  await phone.tap('Adjust');
  await expect(page.getByRole('alert')).toContainText('That part of the app did not load');
  await phone.tap('Dismiss');
  await phone.tap('Dice');
  await page.getByLabel('Dice to roll').fill('1d1+6');
  await page.keyboard.press('Enter');
  await expect(phone.sheet.total).toHaveText('7');
});

test('with no service worker, a campaign fetches its dialogs at once', async ({ server, newDevice }) => {
  const phone = await newDevice({ ...PHONE, serviceWorkers: 'block' });
  await phone.createCampaign(server.url, 'Cut off', 'D6');
  // The timers that would otherwise load the dialogs never fire.
  await phone.page.addInitScript(() => {
    const real = setTimeout;
    Object.assign(self, {
      setTimeout: (run: () => void, delay = 0) => (delay < 1000 ? real(run, delay) : 0),
    });
  });
  await phone.page.reload({ waitUntil: 'networkidle' });
  await server.wipe();
  await phone.sheet.createCharacter('Kael');
  await phone.status.click();
  await expect(phone.dialog).toBeVisible();
});
