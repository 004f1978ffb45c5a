import { expect, PHONE, test } from './support/fixtures.js';
import { inspect } from './support/inspect.js';

test('a value that was refused or abandoned is never used, and a double tap acts once', async ({
  server,
  newDevice,
}) => {
  const phone = await newDevice({ ...PHONE, serviceWorkers: 'block' });
  const { sheet, page, dialog } = phone;
  await phone.createCampaign(server.url, 'Exact', 'D&D 5e');
  await sheet.createCharacter('Kael');
  await sheet.addSkill('One', '1d1+10');
  await sheet.addSkill('Two', '1d1+20');

  await test.step('Adjust uses a value whole, or stays open', async () => {
    const bonus = dialog.getByRole('textbox', { name: 'Bonus or penalty' });
    for (const text of ['1d4', '2000']) {
      await page.getByTestId('adjust').click();
      await bonus.clear();
      await bonus.pressSequentially(text);
      await phone.tap('Done');
      await expect(bonus).toHaveAccessibleDescription(/whole number/);
      await phone.confirm('Close');
      await expect(page.getByTestId('adjust')).toHaveText('Adjust');
    }
    await page.getByTestId('adjust').click();
    await bonus.press('End');
    await bonus.pressSequentially('-2');
    await phone.confirm('Done');
    expect(await sheet.roll('One')).toBe('9');
  });

  await test.step('Set all rolls forgets what was abandoned, and Roll again takes the skill as it is', async () => {
    await sheet.menu('this character', 'Set all rolls');
    await dialog.getByLabel('One').fill('99');
    await phone.confirm('Close');
    await sheet.editSkill('One', 'Expression', '30');
    await sheet.menu('this character', 'Set all rolls');
    await dialog.getByLabel('Two').fill('40');
    await phone.confirm('Save rolls');
    await phone.tap('Roll again');
    await expect(sheet.total).toHaveText('31');
  });

  await test.step('a double tap', async () => {
    await phone.button(/^Roll Two/).dblclick();
    await expect(sheet.total).toHaveText('41');
    await page.getByTestId('adjust').dblclick();
    await expect(dialog).toBeVisible();
    await dialog.getByRole('checkbox', { name: /^Real dice/ }).check();
    await phone.confirm('Done');
    await page.reload();
    await expect(page.getByTestId('adjust')).toHaveText('Adjust:Real dice');
    expect((await phone.log()).length).toBe(3);
    await page.getByRole('button', { name: /^Kael Two/ }).click();
    await phone.button('Strike out').dblclick();
    await page.getByLabel('Character').selectOption('Kael');
    await phone.goTo('Roll');
    expect((await phone.log())[0]).toContain('Struck out');
    await expect(page.getByLabel('Character').locator(':checked')).toHaveText('Kael');
  });

  await test.step('the tray repeats, with real dice too, and asks where rollers disagree', async () => {
    const typed = page.getByLabel('Dice to roll');
    await phone.goTo('Roll');
    await phone.tap('Dice');
    await typed.fill('2#d4');
    await phone.tap('5');
    await phone.tap('Roll');
    for (const face of ['1', '3']) {
      await dialog.getByRole('button', { name: face, exact: true }).click();
      await phone.tap('Log this roll');
    }
    await expect(page.getByText('2 rolls: 6, 8')).toBeVisible();
    await typed.fill('1d10x10');
    await phone.tap('Roll');
    await inspect(phone, 'tray-readings');
    await phone.tap('1d10*10');
    await expect(typed).toHaveValue('1d10*10');
  });
});
