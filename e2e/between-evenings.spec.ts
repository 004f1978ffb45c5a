import { expect, PHONE, test, WITHOUT_SERVICE_WORKER } from './support/fixtures.js';
import { inspect } from './support/inspect.js';

test('an evening that passes midnight is read aloud a week later, and its notes are there', async ({
  server,
  newDevice,
}) => {
  const gm = await newDevice({ ...PHONE, ...WITHOUT_SERVICE_WORKER, timezoneId: 'UTC', locale: 'en-GB' });
  const { page } = gm;
  const story = page.getByRole('list', { name: 'Story' }).getByRole('listitem');
  const write = async (button: string, text: string) => {
    await gm.tap(button);
    await gm.dialog.getByLabel('Text').fill(text);
    await gm.confirm('Save');
  };
  await page.clock.setSystemTime('2030-03-02T23:00Z');
  await page.goto(server.url);
  await gm.tap('Try the D&D 5e sample');
  await gm.sheet.skills.first().click();
  await gm.goTo('Fight');
  await gm.fight.changeHealth('Pim Underbough', 'Damage', 99);
  await gm.fight.menu('End encounter');
  await expect(
    gm.dialog.getByRole('button', { name: 'End encounter' }).or(gm.button(/^Award \d+ XP each/)),
  ).toBeVisible();
  if (await gm.dialog.isVisible()) await gm.confirm('End encounter');

  await page.clock.setSystemTime('2030-03-03T00:30Z');
  await gm.tap(/^Award \d+ XP each/);
  await gm.tap('Award');
  await gm.tap('Gold');
  await gm.fight.key(90);
  await inspect(gm, 'award');
  await gm.confirm('Split evenly');
  await gm.goTo('Log');
  await write('Write', 'We <b>swore</b> revenge.');

  await page.clock.setSystemTime('2030-03-09T19:00Z');
  await write('Write', 'A week later.');
  await gm.tap('Story');
  await expect(story).toHaveText([
    /Saturday,? 9 March 2030/,
    /A week later/,
    /Saturday,? 2 March 2030/,
    /Fight with .*, over in 1 round/,
    /Pim Underbough died/,
    /got \d+ XP each/,
    /got \d+ Gold each/,
    /We <b>swore<\/b> revenge/,
  ]);
  await inspect(gm, 'story');

  await gm.goTo('Roll');
  await gm.sheet.menu('this character', 'Notes');
  await gm.tap('New note');
  await gm.dialog.getByLabel('Text').fill('Owes the guild.');
  await gm.confirm('Close');
  await gm.tap('New note');
  await expect(gm.dialog.getByLabel('Text')).toHaveValue('Owes the guild.');
  await gm.confirm('Save');
  await page.reload();
  await expect(page.getByRole('list', { name: 'Notes' })).toContainText(/Owes the guild.*Private/);
  await inspect(gm, 'notes');
  await gm.tap('Edit note');
  await gm.confirm('Delete');
  await gm.goTo('Table');
  await gm.follow('Deleted items');
  await gm.tap('Restore Owes the guild.');
  await expect(page.getByText(/^Nothing is deleted/)).toBeVisible();
});
