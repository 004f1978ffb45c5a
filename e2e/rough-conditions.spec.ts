import { Device } from './support/device.js';
import { expect, PHONE, TABLET, test } from './support/fixtures.js';
import { inspect } from './support/inspect.js';

test('over plain http a table shares, rolls, and heals a server that lost its data', async ({
  server,
  newDevice,
}) => {
  const [gm, ann, late] = [await newDevice(TABLET), await newDevice(PHONE), await newDevice(PHONE)];
  await gm.createCampaign(
    `${server.url.replace('127.0.0.1', 'table.test')}#key=${server.key}`,
    'At home',
    'D&D 5e',
  );
  expect(await gm.page.evaluate(() => isSecureContext)).toBe(false);
  const link = await gm.share();
  await ann.join(link, 'Ann');
  await ann.sheet.createCharacter('Mirel');
  await ann.sheet.addSkill('Stealth', '1d20+6');
  await ann.sheet.addSkill('Dagger', '1d4+3');
  await ann.sheet.roll('Stealth');
  await expect.poll(() => gm.log()).toHaveLength(1);

  await server.wipe();
  await ann.sheet.roll('Dagger');
  await server.start();
  await expect.poll(() => gm.log()).toHaveLength(2);
  await late.join(link, 'Bo');
  await expect.poll(() => late.log()).toEqual(await gm.log());
});

test('a player whose joining the server lost joins again by itself', async ({ server, newDevice }) => {
  const [gm, ann] = [await newDevice(TABLET), await newDevice(PHONE)];
  await gm.createCampaign(server.url, 'Lost', 'D6');
  const link = await gm.share();
  const table = gm.page.url();
  await gm.page.goto('about:blank');
  await ann.join(link, 'Ann');
  await server.wipe();
  await ann.sheet.createCharacter('Stranded');
  await server.start();
  await gm.page.goto(table);
  await expect(gm.status).toHaveText('Synced');
  await expect(gm.page.getByRole('region', { name: 'At the table' })).toContainText(
    /Ann\s*Player · Stranded/,
  );
  await expect(ann.status).toHaveText('Synced');
});

test('a stale phone undoes no other field, revives nobody, and lists what was refused', async ({
  server,
  newDevice,
}) => {
  const [gm, ann] = [await newDevice(TABLET), await newDevice(PHONE)];
  const markup = '<img src=x onerror=alert(1)>';
  await gm.createCampaign(server.url, 'Stale', 'D&D 5e');
  await ann.join(await gm.share(), markup);
  for (const name of ['Doomed', 'Given', 'Mirel']) await ann.sheet.createCharacter(name);
  await ann.sheet.addSkill('Stealth', '1d20+6');
  await expect(gm.page.getByRole('region', { name: 'At the table' })).toContainText(
    `${markup}Player · Doomed · Given · Mirel`,
  );
  await gm.goTo('Roll');
  await gm.sheet.chooseCharacter('Mirel');
  await expect(gm.button(/^Roll Stealth/)).toBeVisible();
  await ann.page.context().setOffline(true);

  await gm.sheet.editSkill('Stealth', 'Expression', '1d20+9');
  await gm.sheet.chooseCharacter('Doomed');
  await gm.sheet.menu('this character', 'Delete');
  await gm.sheet.chooseCharacter('Given');
  await gm.sheet.menu('this character', 'Hand over');
  await gm.confirm('To GM');
  await expect(gm.status).toHaveText('Synced');

  await ann.sheet.editSkill('Stealth', 'Name', 'Sneak');
  for (const name of ['Doomed', 'Given']) {
    await ann.sheet.chooseCharacter(name);
    await ann.sheet.menu('this character', 'Rename');
    await ann.dialog.getByLabel('Name').fill(`${name} still`);
    await ann.confirm('Save');
  }
  await expect(ann.status).toHaveText('Offline · 3 waiting');
  await ann.page.context().setOffline(false);
  await expect(ann.status).toHaveText('1 refused');
  await ann.status.click();
  await expect(ann.dialog.getByRole('listitem')).toHaveText(
    /Change to character “Given”: Given still\s*Given belongs to someone else./,
  );
  await ann.tap('Dismiss them');
  await expect(ann.status).toHaveText('Synced');
  await ann.confirm('Close');
  await gm.sheet.chooseCharacter('Mirel');
  for (const device of [ann, gm]) {
    await expect(device.button('Roll Sneak 1d20+9')).toBeVisible();
    await device.goTo('Table');
    await expect(device.page.getByRole('region', { name: 'At the table' })).toContainText('Player · Mirel');
  }
});

test('two tabs agree, with no server between them', async ({ server, newDevice }) => {
  const first = await newDevice(TABLET);
  await first.createCampaign(server.url, 'Two tabs', 'D6');
  await first.sheet.createCharacter('Kael');
  const second = new Device(await first.page.context().newPage());
  await second.page.goto(first.page.url());
  await second.sheet.addSkill('Dodge', '3D');
  await first.sheet.roll('Dodge');
  await expect.poll(() => second.log()).toEqual([expect.stringMatching(/^Kael Dodge/)]);
});

test('a roll that cannot be stored does not show', async ({ server, newDevice }) => {
  const phone = await newDevice(PHONE);
  await phone.createCampaign(server.url, 'Full', 'D6');
  await phone.sheet.createCharacter('Kael');
  await phone.sheet.addSkill('Dodge', '3D');
  await phone.share();
  await phone.goTo('Roll');
  await (
    await phone.storageWorker()
  ).evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('No space', 'QuotaExceededError');
    };
  });
  await phone.tap('Roll Dodge 3D');
  await expect(phone.page.getByRole('alert')).toContainText('Not saved. This device is out of space');
  await expect(phone.sheet.total).toHaveCount(0);
  await phone.tap('Dismiss');
  await phone.status.click();
  await expect(phone.dialog).toContainText(/^Storage full.*Make room/);
  await expect(phone.dialog).not.toContainText(/Quota|is saved/);
  await inspect(phone, 'storage-full');
});

test('a roll does not hang or show once the storage worker has died', async ({ server, newDevice }) => {
  const phone = await newDevice(PHONE);
  await phone.page.clock.install();
  await phone.createCampaign(server.url, 'Dead worker', 'D6');
  await phone.sheet.createCharacter('Kael');
  await phone.sheet.addSkill('Dodge', '3D');
  const worker = await phone.storageWorker();
  await Promise.all([worker.waitForEvent('close'), worker.evaluate(() => void setTimeout(() => close()))]);
  await phone.tap('Roll Dodge 3D');
  await phone.page.clock.runFor(30_000);
  await expect(phone.page.getByRole('alert')).toContainText(/Not saved.*stopped answering/);
  await expect(phone.sheet.total).toHaveCount(0);
  await phone.page.reload();
  await phone.sheet.roll('Dodge');
});

test('a pasted invite is checked, and joining twice makes one member', async ({ server, newDevice }) => {
  const [gm, ann] = [await newDevice(TABLET), await newDevice(PHONE)];
  await gm.createCampaign(server.url, 'Invited', 'D6');
  const link = await gm.share();
  await ann.page.goto(server.url);
  await ann.page.getByRole('link', { name: 'Join' }).click();
  await ann.page.getByLabel('Invite link').fill(link.slice(0, -5));
  await ann.tap('Continue');
  await expect(ann.page.getByRole('alert')).toContainText('Not a whole code');
  await ann.page.getByLabel('Invite link').fill(`Come and play: ${link} `);
  await ann.tap('Continue');
  await ann.page.getByLabel('Your name').fill('Ann');
  await ann.tap('Join campaign');
  await expect(ann.status).toHaveText('Synced');

  await ann.page.goto(link);
  await ann.goTo('Table');
  await expect(ann.page.getByRole('region', { name: 'At the table' }).getByRole('listitem')).toHaveCount(2);
});

test('a join whose reply was lost keeps a phone neither out nor in the wrong seat', async ({
  server,
  newDevice,
}) => {
  const blocked = { ...PHONE, serviceWorkers: 'block' } as const;
  const [gm, ann, bo] = [await newDevice(TABLET), await newDevice(blocked), await newDevice(blocked)];
  await gm.createCampaign(server.url, 'Ghosts', 'D6');
  const invite = await gm.share();
  const joinAndLoseReply = async (phone, link, name?) => {
    await phone.page.route('**/sync/v1/join', (route) => route.fetch().then(() => route.abort()), {
      times: 1,
    });
    await phone.paste(server.url, link);
    if (name) await phone.page.getByLabel('Your name').fill(name);
    await phone.tap('Join campaign');
    await expect(phone.page.getByRole('alert').filter({ hasText: 'cannot be reached' })).toBeVisible();
  };
  await joinAndLoseReply(ann, invite, 'Ann');
  await gm.about('Ann', 'Give their seat back');
  await joinAndLoseReply(bo, await gm.takeLink());

  await test.step('the players’ invite makes a new member, whatever was tried before', async () => {
    await bo.paste(server.url, invite);
    await bo.page.getByLabel('Your name').fill('Bo');
    await bo.tap('Join campaign');
    await bo.sheet.createCharacter('Borin');
    await expect(gm.button('More for Bo')).toBeVisible();
  });

  await test.step('a new link works after the GM has removed the device that never arrived', async () => {
    await gm.about('Bo', 'Give their seat back');
    await joinAndLoseReply(ann, await gm.takeLink());
    await expect(gm.page.getByText('Player · Borin · 2 devices')).toBeVisible();
    await gm.about('Bo');
    await gm
      .button(/^Remove .* Joined/)
      .nth(1)
      .click();
    await gm.confirm('Remove the device');
    await expect(gm.status).toHaveText('Synced');
    await gm.about('Bo', 'Give their seat back');
    await ann.paste(server.url, await gm.takeLink());
    await ann.tap('Join campaign');
    await expect(ann.page.getByTestId('character')).toHaveText('Borin');
    await expect(bo.status).toHaveText('Synced');
  });
});
