import type { Device } from './support/device.js';
import { expect, PHONE, test, WITHOUT_SERVICE_WORKER } from './support/fixtures.js';
import { inspect } from './support/inspect.js';

test.use(WITHOUT_SERVICE_WORKER);

async function openSample(phone: Device, url: string, ruleset: string, faces: number[]) {
  await phone.loadDice(faces);
  await phone.page.goto(url);
  await phone.tap(`Try the ${ruleset} sample`);
  await expect(phone.sheet.skills.first()).toBeVisible();
}

const skill = (phone: Device, name: string) => phone.button(new RegExp(`^Roll ${name} `)).first();

async function nextRound(phone: Device) {
  await phone.goTo('Fight');
  const round = async () => /round \d/i.exec(await phone.fight.turn.innerText())?.[0];
  const started = await round();
  while ((await round()) === started) {
    const before = await phone.fight.turn.innerText();
    await phone.tap('Next turn');
    await expect(phone.fight.turn).not.toHaveText(before, { useInnerText: true });
  }
  await phone.goTo('Roll');
}

test('a paladin plays three rounds within the tap counts, and the party rests', async ({
  server,
  newDevice,
}) => {
  const phone = await newDevice(PHONE);
  const { sheet, page, fight } = phone;
  await openSample(phone, server.url, 'D&D 5e', [4, 17, 11, 3, 20, 2, 8, 7, 1, 2, 3, 4, 15, 6, 6]);
  await expect(page.getByRole('region', { name: 'Skills' })).toContainText('Your turn');

  const withAdvantage = await phone.countTaps(async () => {
    await phone.tap('Advantage');
    await expect(skill(phone, 'Perception')).toContainText('1d20+3 adv');
    await skill(phone, 'Perception').click();
    await expect(sheet.total).toHaveText('20');
  });
  await sheet.chip('Bless').click();
  await expect(skill(phone, 'Javelin')).toContainText('1d20+5+1d4');
  const underBless = await phone.countTaps(async () => {
    await skill(phone, 'Javelin').click();
    await expect(sheet.breakdown).toHaveText('11 +5 +3 (Bless) = 19');
  });
  const leftOf = async (button) => (await button.boundingBox()).x;
  expect(await leftOf(phone.button('Missed'))).toBe(await leftOf(sheet.chip('Bless')));
  await phone.tap('Missed');

  await nextRound(phone);
  const smite = await phone.countTaps(async () => {
    await skill(phone, 'Longsword').click();
    await phone.tap('Smite 2d8');
    await inspect(phone, 'paladin-hit');
    await phone.tap('Damage');
    await expect(sheet.breakdown).toHaveText('8 +7 +3 +1 +2 +3 +4 (Smite) = 28');
  });
  await expect(sheet.state).toContainText('Slots 2/3');
  await inspect(phone, 'paladin-damage');
  await expect(sheet.skills.nth(1)).toBeInViewport({ ratio: 1 });

  await nextRound(phone);
  await page.getByTestId('own-health').click();
  await fight.key(12);
  await phone.confirm('Damage');
  await page.getByTestId('own-state').click();
  await inspect(phone, 'own-state');
  await page.getByText('Add a condition').click();
  await phone.confirm('Poisoned');
  await expect(skill(phone, 'Perception')).toContainText('1d20+3 dis');
  await skill(phone, 'Perception').click();
  await expect(sheet.total).toHaveText('9');
  await inspect(phone, 'paladin-poisoned');

  expect((await phone.log()).map((line) => line.replace('Brannoch Vey ', ''))).toEqual([
    'Perception 9',
    'Longsword damage To hit 27 Crit 28',
    'Javelin 19',
    'Perception 20',
  ]);
  await page.getByRole('button', { name: /Longsword damage To hit/ }).click();
  await phone.tap('Strike out');
  await inspect(phone, 'log-attack');
  await phone.tap('Give back Slots (1)');
  await expect(phone.button(/^Give back/)).toBeHidden();

  await phone.goTo('Fight');
  await fight.menu('End encounter');
  await phone.dialog.getByLabel('Sister Ilvane: Concentrating').uncheck();
  await inspect(phone, 'end-encounter');
  await phone.confirm('End encounter');
  await phone.goTo('Roll');
  await expect(sheet.chip('Poisoned')).toHaveAttribute('aria-pressed', 'true');
  await page.getByRole('button', { name: /^Combat/ }).click();
  await skill(phone, 'Hit die').click();
  await phone.tap('Heal Brannoch Vey by 8');
  await expect(sheet.state).toContainText(/27\/31.*Slots 3\/3.*Hit dice 2\/3/);

  await phone.goTo('Fight');
  await inspect(phone, 'between-fights-rest');
  const longRest = await phone.countTaps(async () => {
    await phone.tap('Long rest');
    await phone.confirm('Rest');
  });
  await expect(page.getByTestId('health')).toContainText(['31/31', '21/21', '24/24']);
  expect({ withAdvantage, underBless, smite, longRest }).toEqual({
    withAdvantage: 2,
    underBless: 1,
    smite: 3,
    longRest: 2,
  });
});

test('a wounded smuggler takes two actions, and spends a point after seeing the roll', async ({
  server,
  newDevice,
}) => {
  const phone = await newDevice(PHONE);
  const { sheet, page } = phone;
  await openSample(phone, server.url, 'D6', [2, 3, 4, 6, 2, 3, 3, 3, 3, 2, 2, 2]);
  await page.getByTestId('own-health').click();
  await inspect(phone, 'own-wounds');
  await phone.confirm('Wounded');
  await expect(skill(phone, 'Shooting')).toContainText(/4D$/);

  const twoActions = await phone.countTaps(async () => {
    await phone.tap('1 action');
    await expect(skill(phone, 'Shooting')).toContainText(/3D$/);
    await skill(phone, 'Shooting').click();
    await expect(sheet.breakdown).toHaveText('2 +3 +4 (Wounded -1D) (2 actions -1D) = 9');
  });
  expect(twoActions).toBe(2);
  await phone.tap('Spend one of Character Points');
  await expect(sheet.breakdown).toHaveText('9 +6 +2 = 17');
  await inspect(phone, 'smuggler');
  await phone.tap('Damage');
  await expect(sheet.total).toHaveText('12');

  await nextRound(phone);
  await expect(phone.button('1 action')).toBeVisible();
  await skill(phone, 'Dodge').click();
  await expect(sheet.breakdown).toHaveText('2 +2 +2 +1 (Wounded -1D) = 7');

  await nextRound(phone);
  await page.getByTestId('own-health').click();
  await phone.confirm('Severely wounded');
  for (const label of ['1 action', '2 actions']) await phone.tap(label);
  await expect(skill(phone, 'Dodge')).toContainText('no dice');
  await skill(phone, 'Dodge').click();
  await expect(page.getByRole('alert')).toContainText(
    'Severely wounded -2D, 3 actions -2D: no dice are left',
  );
  expect(await phone.log()).toEqual(['Juno Okafor Dodge 7', 'Juno Okafor Shooting damage To hit 17 12']);
});

test('a bleeding fighter parries, and rolls at a penalty in one tap', async ({ server, newDevice }) => {
  const phone = await newDevice(PHONE);
  const { sheet, page } = phone;
  await openSample(phone, server.url, 'Rolemaster', [50, 60, 40]);
  await page.getByTestId('own-state').click();
  for (const [step, times] of [
    ['Bleeding: 1 more', 3],
    ['Wound penalty: 5 more', 4],
  ] as const)
    await phone.button(step).click({ clickCount: times });
  await expect(phone.dialog).toContainText(/Bleeding: 3.*Wound penalty: 20/);
  await inspect(phone, 'own-counters');
  await phone.confirm('Close');
  const atPenalty = await phone.countTaps(async () => {
    await skill(phone, 'Perception').click();
    await expect(sheet.breakdown).toHaveText('50 +38 -20 (Wound penalty) = 68');
  });
  expect(atPenalty).toBe(1);

  await phone.tap('0 Parry');
  await phone.button('Parry: 5 more').click({ clickCount: 6 });
  await expect(page.getByTestId('defence')).toContainText('14 / 55');
  await inspect(phone, 'parry');
  await phone.confirm('Done');
  await inspect(phone, 'fighter');
  for (const [left, total] of [
    [81, '98'],
    [78, '78'],
  ] as const) {
    await phone.tap('Bleeding: take 3');
    await expect(page.getByTestId('own-health')).toContainText(`${left}/84`);
    await skill(phone, 'Broadsword').click();
    await expect(sheet.total).toHaveText(total);
    await nextRound(phone);
  }
  await page.reload();
  await expect(skill(phone, 'Broadsword')).toContainText('d100!+38');
  await expect(phone.button('Bleeding: take 3')).toBeVisible();
});

test('a player makes a 5e character from scores, is refused a negative roll without loss, and levels up', async ({
  server,
  newDevice,
}) => {
  const [gm, ann] = [await newDevice(PHONE), await newDevice(PHONE)];
  const { sheet, page, dialog, fight } = ann;
  await gm.createCampaign(server.url, 'Scores', 'D&D 5e');
  await ann.join(await gm.share(), 'Ann');
  await sheet.createCharacter('Kael');
  await ann.tap('Fill in from scores');
  await fight.fill({
    Strength: '16',
    Dexterity: '8',
    Constitution: '14',
    Intelligence: '10',
    Wisdom: '12',
    Charisma: '',
  });
  await ann.tap('Work out the rolls');
  await expect(dialog.getByRole('textbox', { name: 'Charisma' })).toBeFocused();
  await fight.fill({ Charisma: '15', Level: '4' });
  await dialog.getByLabel('Athletics').check();
  await ann.tap('Expertise in Athletics');
  await inspect(ann, 'scores');
  await ann.tap('Work out the rolls');
  await expect(dialog).toContainText('Ask your GM');
  await inspect(ann, 'scores-refused');
  await ann.confirm('Save rolls');
  await expect(page.getByText('Some rolls are missing')).toBeVisible();

  await gm.page.getByLabel('Allow negative modifiers').check();
  await expect(page.getByText('Some rolls can now be filled in')).toBeVisible();
  await ann.tap('Review');
  await fight.fill({ Level: '5' });
  await ann.tap('Work out the rolls');
  await expect(dialog.getByRole('list', { name: 'Changes' })).toContainText(
    /Athletics 1d20\+7 → 1d20\+9.*Stealth new → 1d20-1/,
  );
  await ann.confirm('Save rolls');

  await sheet.menu('this character', 'Health, resources and modifiers');
  await ann.tap('New resource');
  await ann.tap('Level 1 slots');
  await ann.tap('Save resource');
  await expect(dialog).toContainText('Refilling all needs a maximum');
  await fight.fill({ Maximum: '2' });
  await inspect(ann, 'resource-form');
  await ann.confirm('Save resource');
  await page.getByTestId('adjust').click();
  await ann.tap('Named modifier, or extra dice');
  await fight.fill({ Name: 'Luck', Value: '+1d' });
  await ann.tap('Save modifier');
  await expect(dialog.getByRole('textbox', { name: 'Value' })).toHaveAccessibleDescription(
    /is not a modifier/,
  );
  await inspect(ann, 'modifier-form');
  await fight.fill({ Value: '1' });
  await ann.confirm('Save modifier');

  await ann.tap('Add skill');
  await dialog.getByLabel('Group').selectOption('Abilities');
  await fight.fill({ Name: 'Maul', Expression: '6' });
  await dialog.getByText('Damage, cost and more').click();
  await ann.tap('Add damage');
  await dialog.getByLabel('Critical hit on').selectOption('19 to 20');
  await dialog.getByLabel('Costs').selectOption('Level 1 slots');
  await fight.fill({ Dice: '2d6+' });
  await ann.tap('Save skill');
  await expect(dialog.getByRole('textbox', { name: 'Dice' })).toHaveAccessibleDescription(/Expected dice/);
  await inspect(ann, 'attack-form');
  await fight.fill({ Dice: '2d6+3' });
  await ann.confirm('Save skill');
  await expect(ann.button('Roll Maul 1d20+7 19–20')).toBeInViewport();

  await sheet.state.getByRole('button', { name: /slots/ }).click();
  await fight.key(2);
  await inspect(ann, 'resource');
  await ann.confirm('Spend');
  await sheet.roll('Maul');
  await expect(page.getByText('Not enough Level 1 slots: 1 short.')).toBeVisible();
  await ann.tap('Undo');
  await gm.sheet.chooseCharacter('Kael');
  await expect(gm.sheet.state).toContainText('Level 1 slots 0/2');
});

test('a Rolemaster sheet is typed row after row or pasted, and a D6 one starts from attributes', async ({
  server,
  newDevice,
}) => {
  const phone = await newDevice(PHONE);
  const { sheet, page, dialog } = phone;
  await phone.createCampaign(server.url, 'Rows', 'Rolemaster');
  await sheet.createCharacter('Edda');
  await phone.tap('Type or paste a list');
  await expect(dialog.getByLabel('Name 1')).toBeFocused();
  await page.keyboard.type('Swim\n-15');
  await expect(dialog.getByLabel('Name 2')).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(dialog.getByLabel('Name 2')).toBeFocused();
  await dialog.getByLabel('Name 2').evaluate((field) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', 'Weapons:\nSword\t88\nBow');
    field.dispatchEvent(new ClipboardEvent('paste', { clipboardData, cancelable: true }));
  });
  await expect(dialog).toContainText('Enter its bonus');
  await inspect(phone, 'skill-rows');
  await dialog.getByLabel('Roll 4').fill('40');
  await phone.confirm('Save skills');
  await expect(sheet.skills).toHaveText(['Swim d100!-15', 'Sword d100!+88', 'Bow d100!+40']);
  await phone.tap('Search skills');
  await page.getByLabel('Search skills').fill('bow');
  await expect(sheet.skills).toHaveText(['Bow Weapons d100!+40']);

  await phone.createCampaign(server.url, 'Attributes', 'D6');
  await sheet.createCharacter('Juno');
  await phone.tap('Start from attributes');
  await phone.fight.fill({ Agility: '3D+1', Dodge: '5D' });
  await expect(dialog.getByLabel('Sneak')).toHaveAttribute('placeholder', '3D+1');
  await inspect(phone, 'attributes');
  await phone.confirm('Save rolls');
  await page.getByRole('button', { name: /^Agility/ }).click();
  await expect(sheet.skills).toHaveText([
    '3D+1',
    'Acrobatics 3D+1',
    'Brawling 3D+1',
    'Dodge 5D',
    'Melee 3D+1',
    'Sneak 3D+1',
  ]);
  await sheet.roll('Agility');
  await inspect(phone, 'attribute-roll');
});
