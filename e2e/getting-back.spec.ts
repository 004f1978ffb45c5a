import { expect, PHONE, TABLET, test } from './support/fixtures.js';
import { inspect, LOOKS } from './support/inspect.js';

const NO_WORKER = { serviceWorkers: 'block' } as const;

test('a player gets their seat back in another browser, and a deleted character too', async ({
  server,
  newDevice,
}) => {
  const [gm, chatApp, safari] = [
    await newDevice({ ...TABLET, ...NO_WORKER }),
    await newDevice({ ...PHONE, ...NO_WORKER }),
    await newDevice({ ...LOOKS['narrow-light'], ...NO_WORKER }),
  ];
  await gm.createCampaign(server.url, 'Seats', 'D6');
  const invite = await gm.share();
  await chatApp.join(invite, 'Ann');
  await chatApp.sheet.createCharacter('Kael');
  await chatApp.sheet.addSkill('Dodge', '3D');
  await chatApp.sheet.menu('this character', 'Delete');
  await expect(chatApp.button('Restore a deleted one')).toBeVisible();

  await test.step('typing her name again asks for the seat, and the GM may say no', async () => {
    await safari.page.goto(invite);
    await safari.page.getByLabel('Your name').fill('ann');
    await inspect(safari, 'seat-1-invite');
    await safari.tap('Join campaign');
    await expect(safari.button('I am a new player')).toBeVisible();
    await inspect(safari, 'seat-2-same-name');
    await safari.tap('I am Ann');
    await gm.tap('Refuse');
    await expect(safari.dialog.getByRole('alert')).toHaveText('The GM did not give you that seat.');
  });

  await test.step('one tap by the GM gives it', async () => {
    await safari.tap('I am Ann');
    const prompt = gm.page.getByRole('region', { name: 'Request for a seat' });
    await expect(safari.dialog).toContainText(/\((\w{4})\)/.exec(await prompt.innerText())[1]);
    await inspect(safari, 'seat-3-waiting');
    await inspect(gm, 'seat-4-request');
    await gm.tap('Give the seat');
    await expect(safari.status).toHaveText('Synced');
    await expect(gm.page.getByText('Player · 2 devices')).toBeVisible();
  });

  await safari.tap('Restore a deleted one');
  await expect(safari.button('Restore Kael')).toBeVisible();
  await inspect(safari, 'deleted-items');
  await safari.tap('Restore Kael');
  await expect(chatApp.sheet.skills).toHaveText(['Dodge 3D']);

  await test.step('what she edits offline while he becomes a secret NPC is put before the GM', async () => {
    await chatApp.page.context().setOffline(true);
    await chatApp.sheet.editSkill('Dodge', 'Expression', '5D');
    await gm.sheet.chooseCharacter('Kael');
    await gm.sheet.menu('this character', 'Hand over');
    await gm.confirm('Keep as a secret NPC');
    await chatApp.page.context().setOffline(false);
    await expect(gm.page.getByRole('region', { name: 'Late edits' })).toContainText('Dodge now rolls 5D');
    await inspect(gm, 'late-edits');
    await gm.tap('Apply');
    await expect(gm.sheet.skills).toHaveText(['Dodge 5D']);
  });
});

test('a wiped server heals from the list of campaigns, and from a backup with a recovery code', async ({
  server,
  newDevice,
}) => {
  const [lost, fresh, ann] = [
    await newDevice({ ...TABLET, ...NO_WORKER }),
    await newDevice({ ...PHONE, ...NO_WORKER }),
    await newDevice({ ...PHONE, ...NO_WORKER }),
  ];
  await lost.createCampaign(server.url, 'Healed', 'D6');
  await lost.sheet.createCharacter('Spy', 'Secret NPC');
  await ann.join(await lost.share(), 'Ann');
  await lost.tap('Make a recovery code');
  const code = await lost.takeLink();
  await expect(lost.page.getByText('Also on the server')).toBeVisible();
  await lost.follow('Backup and export');
  const backup = await lost.download(() => lost.tap('Save a backup'));
  await lost.page.goto(server.url);
  await lost.tap('Remove Healed');
  await expect(lost.dialog).toContainText('It stays on the server');

  await server.wipe();
  await expect(lost.dialog).toContainText('The server has not confirmed');
  await lost.confirm('Close');
  await ann.sheet.createCharacter('Kael');
  await server.start();
  await expect(ann.status).toHaveText('Synced');

  await lost.page.close();
  await ann.sheet.addSkill('Dodge', '3D');
  await server.wipe();
  await server.start();
  await fresh.paste(server.url, code.slice(0, -3));
  await expect(fresh.page.getByRole('alert')).toContainText('Not a whole code');
  await fresh.paste(server.url, code);
  await expect(fresh.page.getByRole('alert')).toContainText('Restore a GM’s backup');
  await fresh.page.goto(`${server.url}restore`);
  await fresh.chooseFile(backup);
  await fresh.tap('Restore');
  await expect(fresh.button(/Spy/)).toBeVisible();
  await fresh.paste(server.url, code);
  await expect(fresh.page.getByText('The server has lost')).toBeVisible();
  await inspect(fresh, 'heal-from-backup');
  await fresh.tap('Give the server this copy');
  await expect(ann.status).toHaveText('Synced');
  await fresh.goTo('Table');
  await expect(fresh.page.getByText('Player · Kael')).toBeVisible();
  await fresh.sheet.chooseCharacter('Kael');
  await expect(fresh.sheet.skills).toHaveText(['Dodge 3D']);
});
