import { expect, PHONE, TABLET, test, WITHOUT_SERVICE_WORKER } from './support/fixtures.js';

test.use(WITHOUT_SERVICE_WORKER);

test('real dice are asked for one by one, and logged as entered', async ({ server, newDevice }) => {
  const phone = await newDevice(PHONE);
  await phone.createCampaign(server.url, 'Real', 'Rolemaster');
  await phone.sheet.createCharacter('Aldric');
  await phone.sheet.addSkill('Climb', 'd100!+15');
  await phone.sheet.adjust(['Real dice']);
  await phone.tap(/^Roll Climb/);
  const enter = async (digits: string) => {
    for (const key of [...digits, 'Enter']) await phone.tap(key);
  };
  await enter('101');
  await expect(phone.dialog).toContainText('A d100 cannot show 101');
  await enter('03');
  await expect(phone.dialog).toContainText('Open-ended, to subtract');
  await enter('00');
  await enter('45');
  await phone.tap('Take back the last die');
  await enter('44');
  await phone.confirm('Log this roll');
  await expect(phone.sheet.breakdown).toHaveText('3 (03) -100 -44 +15 = -126');
  expect(await phone.log()).toEqual(['Aldric Climb Entered Open-ended low −126']);
  await phone.page.getByRole('link', { name: 'Dice statistics' }).click();
  await expect(phone.page.getByRole('main')).toContainText('No dice yet');
});

test('the odds follow the target and the next roll’s adjustments, also offline', async ({
  server,
  newDevice,
}) => {
  const phone = await newDevice({ ...PHONE, serviceWorkers: 'allow' });
  const chance = phone.page.getByTestId('chance');
  await phone.createCampaign(server.url, 'Odds', 'D&D 5e');
  await phone.readyForOffline();
  await phone.page.reload();
  await server.kill();
  await phone.tap('Dice');
  for (const key of ['d20', '5', 'Odds']) await phone.tap(key);
  await phone.dialog.getByRole('button', { name: '15', exact: true }).click();
  await expect(chance).toHaveText('55% to roll 15 or more');
  await expect(phone.page.getByTestId('spread')).toHaveText('Average 15.5. Lowest: 6. Highest: 25.');
  await phone.confirm('Close');

  await phone.sheet.adjust(['Advantage'], '20');
  await phone.tap('Odds');
  await expect(chance).toHaveText('51% to roll 20 or more');
  await phone.confirm('Close');
  await phone.page.getByLabel('Dice to roll').fill('999d10000');
  await phone.tap('Odds');
  await expect(phone.dialog).toContainText('too large to work out');
});

test('the GM calls for a roll, and sees the answers together', async ({ server, newDevice }) => {
  const [gm, ann, bo] = [await newDevice(TABLET), await newDevice(PHONE), await newDevice(PHONE)];
  await gm.createCampaign(server.url, 'Calls', 'D&D 5e');
  const link = await gm.share();
  await Promise.all([ann.loadDice([4]), bo.loadDice([20])]);
  await ann.join(link, 'Ann');
  await ann.sheet.createCharacter('Mirel');
  await ann.sheet.addSkill('Perception', '1d20+3');
  await bo.join(link, 'Bo');
  await bo.sheet.createCharacter('Torvald');

  await gm.tap('Call for a roll');
  await expect(gm.dialog.getByRole('checkbox', { checked: true })).toHaveCount(2);
  await gm.tap('Perception');
  await gm.dialog.getByRole('checkbox', { name: 'Private answers' }).check();
  await gm.tap('Call');
  for (const player of [ann, bo]) await player.tap('Answer: roll Perception');
  await expect(gm.dialog.getByRole('listitem')).toHaveText([/Torvald\s*Crit\s*20/, /Mirel\s*7/]);

  await gm.confirm('End the call');
  await expect(bo.page.getByRole('region', { name: 'Call for a roll' })).toHaveCount(0);
  expect(await bo.log()).toEqual(['Torvald Perception Private Crit 20']);
  expect(await bo.storedText()).not.toContain('"total":7');
  expect(await gm.storedText()).toContain('"total":7');
});

test('the log repeats, strikes out, filters, and holds still for a reader', async ({ server, newDevice }) => {
  const [gm, ann] = [await newDevice(TABLET), await newDevice(PHONE)];
  await Promise.all([gm.loadDice([1, 2]), ann.loadDice([3, 4, 5])]);
  await gm.createCampaign(server.url, 'Logs', 'D&D 5e');
  await gm.sheet.createCharacter('Guard');
  await gm.sheet.addSkill('Spear', '1d6');
  await gm.sheet.roll('Spear');
  await ann.join(await gm.share(), 'Ann');
  await ann.sheet.createCharacter('Mirel');
  await ann.sheet.addSkill('Dagger', '1d6');
  await ann.sheet.adjust([], 'Bonus or penalty: 10 more');
  await ann.sheet.roll('Dagger');
  await ann.tap('Roll again');
  await expect.poll(() => ann.log()).toEqual(['Mirel Dagger 4', 'Mirel Dagger 13', 'Guard Spear 1']);

  const row = ann.button(/^Mirel Dagger.*13$/);
  await row.click();
  const place = await row.boundingBox();
  await gm.tap('Repeat Spear');
  await expect(ann.button('1 new roll')).toBeVisible();
  expect(await row.boundingBox()).toEqual(place);
  await ann.tap('Strike out');
  await ann.tap('1 new roll');
  const all = ['Guard Spear 2', 'Mirel Dagger 4', 'Mirel Dagger Struck out 13', 'Guard Spear 1'];
  for (const device of [ann, gm]) await expect.poll(() => device.log()).toEqual(all);

  await gm.page.getByRole('combobox', { name: 'Character' }).selectOption('Guard');
  await expect.poll(() => gm.log()).toEqual([all[0], all[3]]);
  await gm.page.getByLabel('Day').fill('2001-02-03');
  await gm.tap('Show all rolls');
  await expect.poll(() => gm.log()).toEqual(all);
  const [{ at }] = (await gm.storedText()).match(/"at":\d+/g)?.map((text) => JSON.parse(`{${text}}`)) ?? [];
  await gm.page.getByLabel('Day').fill(new Date(at).toLocaleDateString('sv'));
  await expect.poll(() => gm.log()).toContain(all[3]);

  await gm.page.getByRole('link', { name: 'Dice statistics' }).click();
  await expect(gm.page.getByRole('group', { name: 'Ann' })).toContainText(
    'Too early to say. 2 rolls of the d6 averaged 3.50',
  );
});
