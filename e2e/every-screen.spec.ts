import type { Device } from './support/device.js';
import { expect, test, WITHOUT_SERVICE_WORKER } from './support/fixtures.js';
import { inspect, LOOKS } from './support/inspect.js';

test.use(WITHOUT_SERVICE_WORKER);

for (const [look, options] of Object.entries(LOOKS)) {
  test(`every screen is accessible and fits: ${look}`, async ({ server, newDevice }) => {
    const gm = await newDevice(options);
    const player = await newDevice(options);
    let count = 10;
    const see = (device: Device, name: string) => inspect(device, `${look}-${count++}-${name}`);

    await gm.loadDice([17, 3, 97, 44, 7, 3, 97, 96, 12]);
    await gm.page.goto(server.url);
    await expect(gm.page.getByText('Bring your table')).toBeVisible();
    await see(gm, 'first-launch');
    await gm.tap('New campaign');
    await gm.tap('Create campaign');
    await see(gm, 'new-campaign');
    await gm.createCampaign(server.url, 'The Iron Wind', 'Rolemaster');
    await see(gm, 'no-character');
    await gm.tap('Dice');
    await gm.tap('d20');
    await gm.tap('5');
    await gm.tap('Roll');
    await expect(gm.sheet.total).toHaveText('22');
    await see(gm, 'tray');
    await gm.tap('Skills');

    await gm.sheet.createCharacter('Aldric');
    await gm.sheet.addSkill('Quickness', '2d10+48');
    await gm.sheet.addSkill('Broadsword', 'd100!+85');
    await gm.sheet.addSkill('Moving manoeuvres in rigid leather armour', 'd100!+15');
    await gm.sheet.addSkill('Знание трав', 'd100+4');
    await gm.tap('More for Broadsword');
    await see(gm, 'skill-menu');
    await gm.tap('Odds');
    await expect(gm.page.getByTestId('chance')).toBeVisible();
    await see(gm, 'odds');
    await gm.confirm('Close');
    await gm.sheet.menu('Broadsword', 'Edit');
    await expect(gm.dialog.getByLabel('Expression')).toBeVisible();
    await see(gm, 'skill-form');
    await gm.confirm('Close');
    await gm.sheet.setVisibility('Private');
    await gm.sheet.roll('Moving manoeuvres');
    await see(gm, 'low-roll');
    await gm.sheet.setVisibility('Public');
    await gm.sheet.roll('Quickness');
    await gm.tap('Adjust');
    await see(gm, 'adjust');
    await gm.confirm('Done');

    const link = await gm.share();
    await see(gm, 'table');
    await player.loadDice([58]);
    await player.page.goto(link);
    await expect(player.page.getByLabel('Your name')).toBeVisible();
    await see(player, 'join');
    await player.join(link, 'Ann');
    await player.sheet.createCharacter('Mirel', 'Start with common skills');
    await player.tap('Fill them in');
    await player.dialog.getByLabel('Perception').fill('40');
    await see(player, 'all-rolls');
    await player.confirm('Save rolls');
    await expect(player.button('Fill them in')).toHaveCount(0);
    await player.tap(/^Awareness/);
    await player.sheet.menu('Perception', 'Add to favourites');
    await player.sheet.menu('group Awareness', 'Reorder groups');
    await expect(player.button('Move Lore up')).toBeVisible();
    await see(player, 'reorder');
    await player.confirm('Done');

    await gm.about('Ann');
    await see(gm, 'member-menu');
    await gm.tap('Give their seat back');
    await expect(gm.dialog.getByRole('img')).toBeVisible();
    await see(gm, 'seat-link');
    await gm.confirm('Close');
    await gm.button('Delete from the server').scrollIntoViewIfNeeded();
    await see(gm, 'people-and-server');

    await gm.follow('Backup and export');
    await expect(gm.page.getByText(/^Tableside uses/)).toBeVisible();
    await see(gm, 'backup');
    const backup = await gm.download(() => gm.tap('Save a backup'));
    await gm.follow('Restore a backup');
    await gm.chooseFile(backup);
    await expect(gm.button('Restore')).toBeDisabled();
    await see(gm, 'restore');
    await gm.page.goBack();
    await gm.goTo('Table');
    await gm.follow('Import');
    await gm.page
      .getByLabel('Pasted cells')
      .fill('Category\tSkill\tRanks\tTotal\nLore\tHerbs\t2\t35\nBody\tSwim\t0\tsoon');
    await expect(gm.page.getByText(/^Line 3/)).toBeAttached();
    await expect(gm.button('Say whose skills these are')).toBeDisabled();
    await gm.page.getByLabel('Whose skills are these?').fill('Brand');
    await expect(gm.button('Import')).toBeEnabled();
    await see(gm, 'import');

    await gm.tap('Call for a roll');
    await gm.tap('Perception');
    await see(gm, 'call');
    await gm.tap('Call');
    await expect(player.button('Answer: roll Perception')).toBeVisible();
    await see(player, 'called');
    await player.tap('Answer: roll Perception');
    await expect(gm.dialog).toContainText('98');
    await see(gm, 'answers');
    await gm.confirm('End the call');
    await expect(player.button('Answers')).toHaveCount(0);

    await player.sheet.adjust(['Real dice']);
    await player
      .button(/^Roll Perception/)
      .first()
      .click();
    for (const key of ['9', '8', 'Enter', '4']) await player.tap(key);
    await see(player, 'real-dice');
    await player.confirm('Close');
    await gm.goTo('Roll');
    await gm.sheet.roll('Broadsword');
    await expect(gm.page.getByText('Perception')).toBeAttached();
    await see(gm, 'high-roll');
    await gm.log();
    await gm.tap(/^Aldric Moving/);
    await see(gm, 'log');
    await gm.page.getByRole('link', { name: 'Dice statistics' }).click();
    await expect(gm.page.getByRole('group', { name: 'Ann' })).toBeVisible();
    await see(gm, 'luck');

    await gm.page.getByRole('link', { name: 'All campaigns' }).click();
    await gm.tap('Roll d20');
    await expect(gm.sheet.total).toBeVisible();
    await see(gm, 'home');
  });
}
