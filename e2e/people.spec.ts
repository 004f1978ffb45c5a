import { expect, PHONE, TABLET, test, WITHOUT_SERVICE_WORKER } from './support/fixtures.js';
import { inspect } from './support/inspect.js';

test.use(WITHOUT_SERVICE_WORKER);

test('a player links a second device, loses the first, is removed and let back in', async ({
  server,
  newDevice,
}) => {
  const [gm, phone, spare] = [await newDevice(TABLET), await newDevice(PHONE), await newDevice(PHONE)];
  await gm.createCampaign(server.url, 'Seats', 'D6');
  const invite = await gm.share();

  await test.step('she joins with the scanner', async () => {
    await phone.page.goto(`${server.url}join`);
    await phone.aimCameraAt(await gm.page.getByRole('img', { name: /^QR code/ }).screenshot());
    await phone.tap('Scan a QR code');
    await phone.page.getByLabel('Your name').fill('Ann');
    await phone.tap('Join campaign');
    await phone.sheet.createCharacter('Kael');
    await phone.sheet.addSkill('Dodge', '3D');
    await phone.sheet.setVisibility('Private');
    await phone.sheet.roll('Dodge');
  });

  await test.step('the second device has her seat', async () => {
    await phone.about('Ann', 'Link another device');
    await spare.page.goto(await phone.takeLink());
    await expect(spare.page.getByText('This device will play as Ann.')).toBeVisible();
    await spare.tap('Join campaign');
    await expect.poll(() => spare.log()).toEqual([expect.stringMatching(/^Kael Dodge Private/)]);
    await expect(gm.page.getByText('Player · Kael · 2 devices')).toBeVisible();
  });

  await test.step('the lost one says so, stops trying and keeps its copy', async () => {
    await gm.about('Ann');
    await inspect(gm, 'devices');
    await gm
      .button(/^Remove .* Joined/)
      .first()
      .click();
    await gm.dialog.getByRole('checkbox', { name: /^Keep .*Ann’s/ }).check();
    await inspect(gm, 'remove-device');
    await gm.confirm('Remove the device');
    await expect(phone.dialog).toContainText('The GM has removed this device');
    await phone.page.reload();
    const before = await phone.traffic();
    await phone.goTo('Roll');
    await phone.sheet.roll('Dodge');
    await expect(phone.status).toHaveText('Removed');
    await expect.poll(() => phone.log()).toHaveLength(2);
    expect(await phone.traffic()).toBe(before);
    await expect(spare.status).toHaveText('Synced');
    await phone.page.goto(invite);
    await expect(phone.page.getByRole('alert')).toContainText('used or withdrawn');
  });

  await test.step('found again, it gets the seat back and brings its roll', async () => {
    await gm.about('Ann', 'Give their seat back');
    await phone.page.goto(await gm.takeLink());
    await phone.tap('Join campaign');
    await expect(phone.status).toHaveText('Synced');
    await expect.poll(() => gm.log()).toHaveLength(2);
  });

  await test.step('she is removed, let back in and made a co-GM', async () => {
    await gm.about('Ann', 'Remove from the campaign', 'Remove from the campaign');
    await expect(spare.dialog).toContainText('The GM has removed you');
    await gm.about('Ann', 'Let back in');
    await expect(gm.page.getByText('Ann is back in')).toBeVisible();
    await gm.about('Ann', 'Make a co-GM', 'Make a co-GM');
    await expect(gm.page.getByText('Game master · Kael')).toBeVisible();
    await expect(gm.status).toHaveText('Synced');
    await spare.tap('Ask the server again');
    await expect(spare.status).toHaveText('Synced');
    await spare.confirm('Close');
    await spare.goTo('Fight');
    await expect(spare.button('New encounter')).toBeVisible();
  });
});

test('a GM recovers their seat, heals the server from the new device, and deletes the campaign', async ({
  server,
  newDevice,
}) => {
  const [lost, tablet, ann] = [
    await newDevice({ ...TABLET, serviceWorkers: 'allow' }),
    await newDevice({ ...TABLET, serviceWorkers: 'allow' }),
    await newDevice({ ...PHONE, serviceWorkers: 'allow' }),
  ];
  await lost.createCampaign(server.url, 'Recovered', 'D6');
  await lost.sheet.createCharacter('Spy', 'Secret NPC');
  await ann.join(await lost.share(), 'Ann');
  await lost.tap('Make a recovery code');
  const code = await lost.takeLink();
  await expect(lost.status).toHaveText('Synced');
  expect(await lost.storedText()).not.toContain(code.split('.').at(-2));
  await lost.page.close();

  await tablet.paste(server.url, code);
  await tablet.tap('Join campaign');
  await expect(tablet.button(/Spy/)).toBeVisible();
  await expect(tablet.status).toHaveText('Synced');
  await server.wipe();
  await ann.sheet.createCharacter('Kael');
  await server.start();
  await tablet.goTo('Table');
  await expect(tablet.page.getByText('Player · Kael')).toBeVisible();

  await tablet.tap('Delete from the server');
  await tablet.dialog.getByRole('button', { name: 'Delete from the server' }).click();
  for (const device of [tablet, ann]) await expect(device.status).toHaveText('Deleted from server');
  await ann.page.reload();
  await expect(ann.button(/Kael/)).toBeVisible();
});

async function enterKeys(gm, button) {
  for (const [key, words] of [
    ['guess', 'only with its key'],
    ['sesame', 'not this server’s key'],
  ] as const) {
    await expect(gm.page.getByText(words)).toBeVisible();
    await gm.page.getByLabel('Server key').fill(key);
    await gm.tap(button);
  }
  await expect(gm.page.getByLabel('Server key')).toBeHidden();
}

test('the app’s own server asks for its key on sharing', async ({ otherServer: server, newDevice }) => {
  server.flags = ['--server-key', 'sesame'];
  await server.start();
  const gm = await newDevice(TABLET);
  await gm.createCampaign(server.url, 'Keyed', 'D6');
  await gm.goTo('Table');
  await gm.tap('Share campaign');
  await enterKeys(gm, 'Share with this key');
  await expect(gm.status).toHaveText('Synced');
});

test('“Sync now” asks again at once when the host has dropped the key', async ({
  otherServer: server,
  newDevice,
}) => {
  server.flags = ['--server-key', 'by mistake'];
  await server.start();
  const gm = await newDevice({ ...TABLET, serviceWorkers: 'allow' });
  await gm.createCampaign(server.url, 'Keyed', 'D6');
  await gm.goTo('Table');
  await gm.tap('Share campaign');
  await expect(gm.page.getByLabel('Server key')).toBeVisible();
  await server.kill();
  await gm.status.click();
  await gm.tap('Sync now');
  await expect(gm.status).toContainText('Offline');
  server.flags = [];
  await server.start();
  await gm.tap('Sync now');
  await expect(gm.status).toHaveText('Synced');
});

test('a GM without the owner key cannot lead the table to a server that lacks the campaign', async ({
  server,
  otherServer,
  newDevice,
}) => {
  await otherServer.start();
  const [gm, ann] = [await newDevice(TABLET), await newDevice(PHONE)];
  await gm.createCampaign(server.url, 'Near', 'D6');
  await ann.join(await gm.share(), 'Ann');
  await gm.about('Ann', 'Make a co-GM', 'Make a co-GM');
  await ann.goTo('Table');
  await ann.tap('Move to another server');
  await ann.dialog.getByLabel('Server address').fill(otherServer.url);
  await ann.tap('Share there');
  await expect(ann.dialog.getByRole('alert')).toContainText('Only the device that started the campaign');
  expect(await ann.storedText()).not.toContain(otherServer.url);
});

test('one device holds campaigns on two servers, of which one asks for a key', async ({
  server,
  otherServer,
  newDevice,
}) => {
  otherServer.flags = ['--server-key', 'sesame'];
  await otherServer.start();
  const [gm, ann] = [
    await newDevice({ ...TABLET, serviceWorkers: 'allow' }),
    await newDevice({ ...PHONE, serviceWorkers: 'allow' }),
  ];
  await gm.createCampaign(server.url, 'Near', 'D6');
  const [nearInvite, near] = [await gm.share(), gm.page.url()];
  await ann.join(nearInvite, 'Ann');

  await gm.createCampaign(server.url, 'Far', 'D6');
  await gm.goTo('Table');
  await gm.tap('Share on another server');
  await gm.dialog.getByLabel('Server address').fill(new URL(otherServer.url).host);
  await gm.tap('Share there');
  await enterKeys(gm, 'Share there');
  await expect(gm.status).toHaveText('Synced');
  const invite = gm.page.getByRole('textbox', { name: 'Invite link' });
  await ann.paste(server.url, await invite.inputValue());
  await ann.page.getByLabel('Your name').fill('Ann');
  await ann.tap('Join campaign');
  await ann.sheet.createCharacter('Kael');
  await expect(gm.page.getByText('Player · Kael')).toBeVisible();
  await ann.page.getByRole('link', { name: 'All campaigns' }).click();
  await expect(ann.page.getByRole('listitem')).toHaveText([
    /Far\s*D6 · Shared on 127.0.0.1:\d+/,
    /Near\s*D6 · Shared$/,
  ]);

  await test.step('the campaign moves only to a server that takes it, and the player follows by herself', async () => {
    await otherServer.kill();
    await gm.page.goto(near);
    await gm.tap('Move to another server');
    await gm.dialog.getByLabel('Server address').fill(otherServer.url);
    await gm.tap('Share there');
    await expect(gm.dialog.getByRole('alert')).toContainText('cannot be reached');
    await otherServer.start();
    await gm.tap('Share there');
    await expect(gm.page.getByLabel('Server key')).toBeVisible();
    expect(await gm.storedText()).not.toContain(`"to":"${otherServer.url}"`);
    await enterKeys(gm, 'Share there');
    await expect.poll(() => gm.storedText()).toContain(`"to":"${otherServer.url}"`);
    await expect(invite).toHaveValue(new RegExp(`^${otherServer.url}`));
    await ann.page.getByRole('link', { name: /^Near/ }).click();
    await ann.sheet.createCharacter('Later');
    await expect(gm.page.getByText('Player · Later')).toBeVisible();
  });

  await test.step('a link to another server is followed by a player after a warning, and by no GM', async () => {
    await gm.page.goto(nearInvite);
    await expect(gm.page.getByRole('alert')).toContainText('That link is for another server');
    await ann.page.goto(nearInvite);
    await expect(ann.page.getByText('will send its copy of the campaign')).toBeVisible();
  });
});
