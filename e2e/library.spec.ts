import { apiCreature, apiPage, numberedCreatures } from '../src/interchange/testing/open5e.js';
import { expect, PHONE, test } from './support/fixtures.js';
import { inspect } from './support/inspect.js';

const CREATURES = [...numberedCreatures(118), apiCreature('Bog Goblin'), apiCreature('Bog Goblin Chief')];

test('a GM gets the monsters in spite of a failure, and adds four of them offline', async ({
  server,
  newDevice,
}) => {
  const gm = await newDevice({ ...PHONE, serviceWorkers: 'block' });
  const { page, fight } = gm;
  const asked: string[] = [];
  // The second page times out once and is then refused, until the GM asks again.
  const failures = [504, 403];
  await page.context().route('https://api.open5e.com/**', (route) => {
    const url = route.request().url();
    asked.push(new URL(url).searchParams.get('page') ?? '1');
    const status = (asked.at(-1) === '2' && failures.shift()) || 200;
    return route.fulfill({
      status,
      json: apiPage(url, CREATURES),
      headers: { 'access-control-allow-origin': '*' },
    });
  });
  await gm.createCampaign(server.url, 'The fen', 'D&D 5e');
  await gm.goTo('Fight');

  await test.step('the download keeps what it has, and goes on after a reload', async () => {
    await gm.tap('Bestiary');
    await gm.tap('Monster library');
    await expect(gm.dialog).toContainText('This contacts api.open5e.com');
    await expect(gm.dialog).toContainText('CC BY 4.0');
    expect(asked).toEqual([]);
    await gm.tap('Get the SRD monsters');
    await expect(gm.dialog.getByRole('alert')).toContainText('error 403');
    await expect(gm.dialog).toContainText('50 of 120 monsters');
    await inspect(gm, 'library');
    await page.reload();
    await gm.tap('Bestiary');
    await gm.tap('Monster library');
    await gm.tap('Get the rest');
    await expect(gm.dialog).toContainText(': 120 monsters');
    expect(asked).toEqual(['1', '2', '2', '2', '3']);
    await gm.tap('Close');
    await expect(gm.dialog).toContainText('also finds the 120');
    await gm.confirm('Close');
  });

  await test.step('four goblins take a search and five taps', async () => {
    await page.context().setOffline(true);
    await gm.tap('New encounter');
    const taps = await gm.countTaps(async () => {
      await gm.tap('Add others');
      await gm.dialog.getByLabel('Name').click();
      await page.keyboard.type('gob');
      await gm.tap(/^Bog Goblin, library/);
      await gm.tap('×4');
      await expect(gm.dialog).toContainText('CC BY 4.0');
      await gm.confirm('Add');
    });
    expect(taps).toBeLessThanOrEqual(5);
    await expect(fight.rows).toHaveCount(4);
    await expect(fight.health('Bog Goblin 4')).toContainText('9');
  });

  await test.step('its exact name gives the same creature, which outlasts the library', async () => {
    await fight.add('bog goblin');
    await expect(fight.health('Bog Goblin 5')).toContainText('9');
    await fight.menu('Bestiary');
    await gm.tap('Monster library');
    await gm.tap(/^Remove/);
    await gm.tap(/^Really remove/);
    await expect(gm.button('Get the SRD monsters')).toBeVisible();
    await gm.tap('Close');
    await gm.dialog.getByRole('searchbox').fill('fey cr 1/4');
    await expect(gm.dialog.getByRole('listitem')).toHaveText([/^Bog Goblin\s*CR 1\/4/]);
    expect(await gm.storedText()).not.toContain('Newt');
  });
});
