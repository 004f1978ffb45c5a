import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, PHONE, TABLET, test, WITHOUT_SERVICE_WORKER } from './support/fixtures.js';
import { inspect } from './support/inspect.js';
import { ROOT } from './support/server.js';

test.use(WITHOUT_SERVICE_WORKER);

/** Runs the overlay of docs/api.md in a page of another origin than the server's. */
async function openOverlay({ page }, address: string, token: string) {
  const [, script] = /```js\n([^]*?)```/.exec(readFileSync(join(ROOT, 'docs/api.md'), 'utf8'));
  const file = test.info().outputPath('overlay.html');
  writeFileSync(file, `<body><script>${script.replace(/https:\S+CAMPAIGN_ID/, address)}</script>`);
  await page.goto(`${pathToFileURL(file)}#${token}`);
  await page.waitForFunction('after');
  return page.locator('body');
}

test('a player’s bot rolls into the open browsers, until she revokes its token', async ({
  server,
  newDevice,
  request,
}) => {
  const [gm, ann] = [await newDevice(TABLET), await newDevice(PHONE)];
  await gm.createCampaign(server.url, 'Bots', 'Rolemaster');
  await ann.join(await gm.share(), 'Ann');
  await ann.sheet.createCharacter('Kael');
  await ann.sheet.addSkill('Stalking', 'd100!+85');

  await ann.goTo('Table');
  await ann.tap('New API token');
  await ann.dialog.getByRole('textbox', { name: 'Name' }).fill('Chat bot');
  await ann.dialog.getByRole('checkbox', { name: /^Let it act as you/ }).check();
  await inspect(ann, 'api-new-token');
  await ann.tap('Make the token');
  const token = await ann.dialog.getByRole('textbox', { name: 'Token' }).inputValue();
  const address = await ann.dialog.getByLabel('This campaign’s address').inputValue();
  await inspect(ann, 'api-token');
  await ann.confirm('Close');
  await expect(gm.page.getByText('Ann’s · Can make changes · Made')).toBeVisible();
  expect(await ann.storedText()).not.toContain(token);
  expect(await ann.storedText()).toMatch(/"label":"Chat bot"[^}]*"via":"[0-9a-f]{40}"/);

  const headers = { authorization: `Bearer ${token}` };
  const { items } = await (await request.get(`${address}/skills`, { headers })).json();
  const roll = () => request.post(`${address}/rolls`, { headers, data: { skillId: items[0].id } });
  const { total } = await (await roll()).json();
  const line = new RegExp(`^Kael Stalking .*By the server.* ${`${total}`.replace('-', '−')}$`);
  for (const device of [gm, ann])
    await expect.poll(() => device.log()).toEqual([expect.stringMatching(line)]);
  await gm.button('Revoke Chat bot').scrollIntoViewIfNeeded();
  await inspect(gm, 'api-tokens-tablet');

  await test.step('a GM’s token, as it comes, sees no secret and writes nothing', async () => {
    await gm.sheet.createCharacter('Spy', 'Secret NPC');
    await gm.goTo('Table');
    await gm.tap('New API token');
    await gm.dialog.getByRole('textbox', { name: 'Name' }).fill('Overlay');
    await gm.tap('Make the token');
    const overlay = {
      authorization: `Bearer ${await gm.dialog.getByRole('textbox', { name: 'Token' }).inputValue()}`,
    };
    await gm.confirm('Close');
    const names = async () =>
      (await (await request.get(`${address}/characters`, { headers: overlay })).json()).items?.map(
        ({ name }) => name,
      );
    await expect.poll(names).toEqual(['Kael']);
    expect(
      (await request.post(`${address}/invites`, { headers: overlay, data: { role: 'gm' } })).status(),
    ).toBe(403);

    const shown = await openOverlay(await newDevice({}), address, overlay.authorization.split(' ')[1]);
    const rollFaces = (face: number, visibility: string) =>
      request.post(`${address}/rolls`, { headers, data: { expression: 'd6', faces: [face], visibility } });
    await rollFaces(1, 'private');
    await rollFaces(2, 'public');
    await expect(shown).toHaveText('Ann rolls 1d6: 2.');
  });

  await ann.goTo('Table');
  await ann.tap('Revoke Chat bot');
  await ann.confirm('Revoke the token');
  await expect(gm.button('Revoke Chat bot')).toHaveCount(0);
  expect((await roll()).status()).toBe(401);
});
