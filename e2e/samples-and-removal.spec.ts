import { Device } from './support/device.js';
import { expect, PHONE, test } from './support/fixtures.js';

test('each sample is one tap away, ready to roll and in mid-fight', async ({ server, newDevice }) => {
  const gm = await newDevice({ ...PHONE, serviceWorkers: 'block' });
  // A d100 takes the 53 whole, and smaller dice what is left over: 13 on a d20, 5 on a d6 and 3 on a d10.
  await gm.loadDice(Array(100).fill(53));
  const scripts: Promise<string>[] = [];
  gm.page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.text()));
  const isFetched = async (name: string) => (await Promise.all(scripts)).join().includes(name);
  await gm.page.goto(server.url);

  for (const [ruleset, hero, total, next] of [
    ['D&D 5e', 'Brannoch Vey', '18', 'Pim Underbough'],
    ['D6', 'Juno Okafor', '25', 'Wreck thief 1'],
    ['Rolemaster', 'Edda Stonecroft', '141', 'Corvin Ash'],
  ] as const) {
    await expect(gm.button(`Try the ${ruleset} sample`)).toBeVisible();
    expect(await isFetched(hero)).toBe(false);
    await gm.tap(`Try the ${ruleset} sample`);
    await gm.sheet.skills.first().click();
    await expect(gm.page.getByTestId('character')).toHaveText(hero);
    await expect(gm.sheet.total).toHaveText(total);
    expect(await isFetched(hero)).toBe(true);
    await expect(gm.page.getByRole('navigation')).not.toContainText('Your turn');
    await gm.goTo('Fight');
    await gm.fight.next(next);
    await gm.follow('All campaigns');
  }

  await test.step('a second tap opens the same one, where a stray initiative roll moves nobody', async () => {
    await gm.tap('Try the Rolemaster sample');
    await gm.tap(/^Combat/);
    expect(await gm.sheet.roll('Initiative')).toBe('12');
    await expect(gm.page.getByText('Initiative stays at 23.')).toBeVisible();
    await gm.goTo('Fight');
    await expect
      .poll(async () => (await gm.fight.order()).slice(0, 2))
      .toEqual(['23 Edda Stonecroft', '>20 Corvin Ash']);
  });
});

test('the only copy is removed after a warning, leaves other tabs, and comes back from its backup', async ({
  server,
  newDevice,
}) => {
  const gm = await newDevice({ ...PHONE, serviceWorkers: 'block' });
  await gm.createCampaign(server.url, 'The Iron Wind', 'Rolemaster');
  await gm.sheet.createCharacter('Aldric');
  const otherTab = new Device(await gm.page.context().newPage());
  await otherTab.page.goto(gm.page.url());

  // A tab at the back draws one frame a second, and every tap waits for two.
  await gm.page.bringToFront();
  await gm.follow('All campaigns');
  await gm.tap('Remove The Iron Wind');
  await expect(gm.dialog).toContainText('This is the only copy.');
  await otherTab.page.bringToFront();
  await otherTab.sheet.addSkill('Broadsword', '85');
  await expect(otherTab.sheet.skills).toHaveCount(1);
  await gm.page.bringToFront();
  await gm.tap('Remove from this device');
  await expect(gm.dialog.getByRole('alert')).toContainText('Not removed');

  const backup = await gm.download(() => gm.tap('Save a backup'));
  await expect(gm.dialog).toContainText(`The browser was asked to download “${backup.name}”`);
  await gm.confirm('Remove from this device');
  await expect(otherTab.page.getByText('removed from this device in another tab')).toBeVisible();
  for (const { page } of [gm, otherTab]) await expect(page.getByText('Bring your table')).toBeVisible();
  expect(await gm.storedText()).not.toMatch(/Aldric|Iron Wind/);

  await gm.page.reload();
  await gm.follow('Restore a backup');
  await gm.chooseFile(backup);
  await gm.tap('Restore');
  await expect(gm.sheet.skills).toHaveText(['Broadsword d100!+85']);
});

test('a player is warned of unsent changes, and gets a removed campaign back with their seat', async ({
  server,
  newDevice,
}) => {
  const [gm, ann] = [await newDevice({ ...PHONE, serviceWorkers: 'block' }), await newDevice(PHONE)];
  await gm.createCampaign(server.url, 'The Iron Wind', 'Rolemaster');
  await ann.join(await gm.share(), 'Ann');
  await ann.readyForOffline();
  await server.kill();
  await ann.sheet.createCharacter('Mirel');
  await ann.follow('All campaigns');
  await ann.tap('Remove The Iron Wind');
  await expect(ann.dialog).toContainText('1 change has not reached the server');
  await expect(ann.dialog).toContainText('The server has not confirmed');
  await expect(ann.dialog).not.toContainText('stays on the server');
  await ann.confirm('Close');

  await server.start();
  await ann.page.getByRole('link', { name: /^The Iron Wind/ }).click();
  await expect(ann.status).toHaveText('Synced');
  await ann.follow('All campaigns');
  await ann.tap('Remove The Iron Wind');
  await expect(ann.dialog).toContainText('It stays on the server');
  await expect(ann.dialog).not.toContainText('would be lost');
  await ann.confirm('Remove from this device');
  expect(await ann.storedText()).not.toMatch(/Mirel|Iron Wind/);

  await gm.about('Ann', 'Give their seat back');
  await ann.follow('Join');
  await ann.page.getByLabel('Invite link').fill(await gm.takeLink());
  await ann.tap('Continue');
  await ann.tap('Join campaign');
  await expect(ann.page.getByTestId('character')).toHaveText('Mirel');
  await ann.sheet.addSkill('Climb', '40');
  await expect(ann.status).toHaveText('Synced');

  await gm.follow('All campaigns');
  await gm.tap('Remove The Iron Wind');
  await expect(gm.dialog).toContainText('This is its only GM device, and you have no recovery code.');
});
