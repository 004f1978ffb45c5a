import { expect, PHONE, TABLET, test, WITHOUT_SERVICE_WORKER } from './support/fixtures.js';

test.use(WITHOUT_SERVICE_WORKER);

test('a long sheet is quick to make, and any skill is two taps away', async ({ server, newDevice }) => {
  const phone = await newDevice(PHONE);
  const { sheet, page } = phone;
  await phone.createCampaign(server.url, 'Long sheets', 'Rolemaster');
  await sheet.createCharacter('Aldric', 'Start with common skills');
  await sheet.menu('this character', 'Set all rolls');
  await phone.dialog.getByLabel('Sword').fill('85');
  await phone.dialog.getByLabel('Runes').fill('d10');
  await phone.tap('Save rolls');
  await expect(phone.dialog.getByRole('textbox', { name: 'Runes' })).toBeFocused();
  await expect(phone.dialog.getByRole('textbox', { name: 'Runes' })).toHaveAccessibleDescription(
    /Write d100!/,
  );
  await phone.dialog.getByRole('textbox', { name: 'Runes' }).fill('d100-10');
  await phone.confirm('Save rolls');

  await expect(sheet.skills).toHaveCount(0);
  await phone.tap(/^Lore/);
  await sheet.roll('Runes');
  await expect(sheet.stage).toContainText('d100-10');

  await phone.tap('Search skills');
  await page.keyboard.type('SWO');
  await expect(sheet.skills).toHaveText(['Sword Weapons d100!+85']);
  await sheet.menu('Sword', 'Add to favourites');
  await phone.tap('Close search');
  await page.reload();
  await expect(sheet.skills).toHaveText([/^\s*Sword/, /^First aid/, /^Herbs/, /^History/, /^Runes/]);

  await sheet.menu('Herbs', 'Duplicate');
  await sheet.menu('Runes', 'Reorder skills');
  const rows = phone.dialog.getByRole('listitem');
  await phone.tap('Move Runes up');
  await expect(rows).toHaveText(['First aid', 'Herbs', 'Herbs copy', 'Runes', 'History']);
  await rows.first().locator('.handle').hover();
  await page.mouse.down();
  const { x, y } = (await rows.nth(2).boundingBox()) as { x: number; y: number };
  await page.mouse.move(x + 20, y + 30, { steps: 10 });
  await page.mouse.up();
  await phone.confirm('Done');
  await expect(sheet.skills).toHaveText([
    /Sword/,
    /^Herbs d/,
    /^Herbs copy/,
    /^First aid/,
    /^Runes/,
    /^History/,
  ]);

  await sheet.menu('group Lore', 'Delete');
  await expect(phone.button(/^Ungrouped 5/)).toBeVisible();
  await sheet.menu('History', 'Delete');
  await expect(phone.button(/^Ungrouped 4/)).toBeVisible();
  await expect(page.getByText('Deleted History.')).toBeVisible();
  for (let time = 0; time < 2; time++) await phone.tap('Undo');
  await expect(phone.button(/^Lore 5/)).toBeVisible();
});

test('going back closes a form, and a double tap on it reaches nothing behind', async ({
  server,
  newDevice,
}) => {
  const phone = await newDevice(PHONE);
  await phone.createCampaign(server.url, 'Careful', 'D&D 5e');
  await phone.sheet.createCharacter('Kael');
  await phone.tap('Add skill');
  await expect(phone.dialog).toBeVisible();
  await phone.page.evaluate(() => history.back());
  await expect(phone.dialog).toHaveCount(0);

  await phone.tap('Add skill');
  await phone.dialog.getByLabel('Name').fill('Stealth');
  await phone.dialog.getByLabel('Expression').fill('5');
  await phone.confirm('Save skill');
  await phone.page.mouse.down({ clickCount: 2 });
  await phone.page.mouse.up({ clickCount: 2 });
  await phone.sheet.roll('Stealth');
  await expect(phone.sheet.stage).toContainText('1d20+5');
  await expect(phone.page).toHaveURL(/roll$/);
});

test('an NPC stays off the players’ devices until it is handed over', async ({ server, newDevice }) => {
  const [gm, ann] = [await newDevice(TABLET), await newDevice(PHONE)];
  await gm.createCampaign(server.url, 'Secrets', 'D&D 5e');
  await ann.join(await gm.share(), 'Ann');
  await gm.sheet.createCharacter('The Stranger', 'Secret NPC');
  await gm.sheet.addSkill('Deception', '1d20+9');
  await gm.sheet.roll('Deception');
  await gm.goTo('Fight');
  await gm.tap('New encounter');
  await expect(gm.button('Add party')).toBeDisabled();
  await ann.goTo('Fight');
  await expect(ann.fight.turn).toContainText('Setting up');
  expect((await ann.storedText()) + (await ann.traffic())).not.toMatch(/Stranger|Deception/);

  await gm.goTo('Roll');
  await gm.sheet.menu('this character', 'Hand over');
  await gm.confirm('To Ann');
  await ann.goTo('Roll');
  await expect(ann.sheet.skills).toHaveText(['Deception 1d20+9']);
  await ann.sheet.editSkill('Deception', 'Expression', '1d20+10');
  await expect(gm.sheet.skills).toHaveText(['Deception 1d20+10']);
  expect(await ann.log()).toEqual([]);
});
