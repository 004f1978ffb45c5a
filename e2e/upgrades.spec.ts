import Database from 'better-sqlite3';
import { copyFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Device } from './support/device.js';
import { expect, TABLET, test } from './support/fixtures.js';
import { ROOT, type Server } from './support/server.js';

const FIXTURES = join(ROOT, 'migrations/fixtures');
const FIRST = join(FIXTURES, '01-first-build');

function storedIn(folder: string, { url }: Server) {
  const text = readFileSync(join(folder, 'browser.json'), 'utf8');
  return { ...TABLET, storageState: JSON.parse(text.replaceAll('http://fixture.test', new URL(url).origin)) };
}

function changesIn(folder: string) {
  const database = new Database(join(folder, 'tableside.sqlite'), { readonly: true });
  const bodies = database.prepare('select body from changes').pluck().all();
  database.close();
  return bodies;
}

async function expectWhole(gm: Device) {
  await expect(gm.sheet.skills).toHaveText(['Sword d100!+85', 'Lore d100+4']);
  await expect
    .poll(() => gm.log())
    .toEqual(
      [/^Aldric Lore 16/, /^Mirel Stalk Private 92/, /^Aldric Sword Open-ended 226/].map((line) =>
        expect.stringMatching(line),
      ),
    );
  await gm.goTo('Fight');
  await expect.poll(() => gm.fight.order()).toEqual(['18 Mirel', '>12 Troll', '– Aldric']);
  await gm.fight.next('Aldric');
  await expect(gm.fight.turn).toContainText('Round 2');
}

for (const name of readdirSync(FIXTURES)) {
  const folder = join(FIXTURES, name);

  test(`what ${name} stored opens whole, and syncs on`, async ({ otherServer: server, newDevice }) => {
    copyFileSync(join(folder, 'tableside.sqlite'), join(server.data, 'tableside.sqlite'));
    const before = changesIn(server.data);
    await server.start();
    expect(changesIn(server.data)).toEqual(before);
    const gm = await newDevice(storedIn(folder, server));
    await gm.page.goto(server.url);
    await gm.page.getByRole('link', { name: /^Kept/ }).click();
    await expect(gm.status).toHaveText('Synced');
    // The server needed no healing: the one roll that was waiting is all that was sent.
    expect((await gm.traffic()).match(/"status":"stored"/g)).toHaveLength(1);
    await expectWhole(gm);
    await expect(gm.status).toHaveText('Synced');
  });

  if (existsSync(join(folder, 'backup.tableside.txt'))) {
    test(`the backup of ${name} opens whole`, async ({ server, newDevice }) => {
      const gm = await newDevice(TABLET);
      await gm.page.goto(`${server.url}restore`);
      await gm.chooseFile({ name: 'backup', buffer: readFileSync(join(folder, 'backup.tableside.txt')) });
      await gm.tap('Restore');
      await expectWhole(gm);
    });
  }
}

test('an upgrade shows its progress, and is finished after being cut short', async ({
  server,
  newDevice,
}) => {
  const gm = await newDevice(storedIn(FIRST, server));
  // The first write into the upgraded collection never ends, as if the phone had died at that moment.
  await gm.page.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      const keepBusy = () => (this.count().onsuccess = keepBusy);
      if (this.transaction.db.name.endsWith('--1--seats')) keepBusy();
      document.body.dataset.stalled ||= this.transaction.db.name.endsWith('--1--seats') ? 'yes' : '';
      return put.apply(this, args);
    };
  });
  await gm.page.goto(server.url);
  await expect(gm.page.getByRole('progressbar', { name: /^Upgrading your data/ })).toBeVisible();
  await expect(gm.page.locator('body')).toHaveAttribute('data-stalled', 'yes');
  await gm.page.screenshot({ path: '.reports/screens/upgrade.png' });
  const again = new Device(await gm.page.context().newPage());
  await gm.page.close();
  await again.page.goto(server.url);
  await again.page.getByRole('link', { name: /^Kept/ }).click();
  await expectWhole(again);
});

test('an old tab stops when a newer one upgrades, and refuses the data after a reload', async ({
  server,
  newDevice,
}) => {
  const old = await newDevice({ ...TABLET, serviceWorkers: 'block' });
  await old.createCampaign(server.url, 'Ahead', 'D6');
  const newer = new Device(await old.page.context().newPage());
  // The same build with one more step, which adds nothing.
  await newer.page.route('**/*.js', async (route) => {
    const text = readFileSync(join(ROOT, 'dist/app', new URL(route.request().url()).pathname), 'utf8');
    const body = text.replace(
      /(detached:[\w$]+\},required:\["id","member","token"\]\}\}\}[;,](?:var )?[\w$]+=\[[^\]]+)\]/,
      '$1,{}]',
    );
    await route.fulfill({ body, contentType: 'text/javascript' });
  });
  await newer.page.goto(old.page.url());
  await newer.sheet.createCharacter('Kael');
  await expect(old.page.getByRole('alert')).toContainText('updated in another tab');
  const stored = await old.storedText();
  await old.tap('Reload');
  await expect(old.page.getByRole('alert')).toContainText('belongs to a newer Tableside');
  expect(stored).toContain('Kael');
  await newer.page.reload();
  await expect(newer.button(/Kael/)).toBeVisible();
});
