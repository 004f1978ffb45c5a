import { expect, PHONE, TABLET, test } from './support/fixtures.js';

test('three rounds on a tablet and two phones, of which one goes offline', async ({ server, newDevice }) => {
  const [gm, ann, bo] = [await newDevice(TABLET), await newDevice(PHONE), await newDevice(PHONE)];
  const { fight } = gm;
  await gm.page.addInitScript(() => {
    const request = navigator.wakeLock.request.bind(navigator.wakeLock);
    navigator.wakeLock.request = (type) => ((document.body.dataset.awake = type), request(type));
  });
  await gm.loadDice([12, 15, 5]);
  await ann.loadDice([17, 14]);
  await gm.createCampaign(server.url, 'Cragmaw', 'D&D 5e');
  const link = await gm.share();
  for (const [player, name, points] of [
    [ann, 'Mirel', 30],
    [bo, 'Torvald', 12],
  ] as const) {
    await player.join(link, `${name}’s player`);
    await player.sheet.createCharacter(name);
    await player.goTo('Fight');
    await player.tap(new RegExp(`^${name}`));
    await player.fight.key(points);
    await player.confirm('Maximum');
  }

  await test.step('the GM prepares in secret', async () => {
    await gm.goTo('Fight');
    await expect(gm.button(/^Torvald 12/)).toBeVisible();
    await gm.tap('Bestiary');
    await gm.tap('New creature');
    await fight.fill({
      Name: 'Goblin',
      HP: '71',
      AC: '15',
      'Initiative roll': '+2',
      'Skill 1': 'Scimitar',
      'Roll 1': '1d6+2',
    });
    await gm.tap('Save creature');
    await expect(gm.button(/^Goblin 71/)).toBeVisible();
    await gm.confirm('Close');
    await gm.tap('Prepare');
    await fight.fill({ Name: 'Ambush at the ford' });
    await gm.confirm('Prepare');
    await gm.tap('Add party');
    await gm.tap('Add others');
    await gm.tap('Goblin');
    await fight.fill({ 'How many': '2', 'Hidden from the players': false });
    await gm.confirm('Add');
    await fight.add('Stalker', { HP: '40' });
    await expect(gm.status).toHaveText('Synced');
    await expect(ann.page.getByText('All is quiet')).toBeVisible();
    await gm.tap('Put on the table');
  });

  await test.step('initiative is rolled and typed', async () => {
    await ann.goTo('Roll');
    await ann.sheet.addSkill('Initiative', '1d20+3');
    await ann.sheet.roll('Initiative');
    await ann.goTo('Fight');
    await bo.fight.row('Torvald').getByTestId('initiative').click();
    await bo.dialog.getByLabel('Initiative').fill('1.5');
    await bo.tap('Set');
    await expect(bo.dialog.getByRole('alert')).toHaveText('An initiative is a whole number.');
    await bo.confirm('Close');
    await bo.fight.setInitiative('Torvald', 0);
    await expect.poll(async () => (await fight.order()).slice(0, 2)).toEqual(['20 Mirel', '0 Torvald']);
    await gm.tap('Roll missing');
    await gm.tap('Start encounter');
    await expect
      .poll(() => fight.order())
      .toEqual(['>20 Mirel', '15 Stalker', '14 Goblin 1', '14 Goblin 2', '0 Torvald']);
    await expect
      .poll(() => bo.fight.order())
      .toEqual(['>20 Mirel', '14 Goblin 1', '14 Goblin 2', '0 Torvald']);
    await expect(gm.page.locator('body')).toHaveAttribute('data-awake', 'screen');
  });

  await test.step('round 1: a hidden turn, a monster’s roll and concentration', async () => {
    await expect(ann.fight.turn).toContainText('Your turn');
    await ann.fight.addEffect('Mirel', 'Concentrating');
    await expect(fight.row('Mirel')).toContainText('Concentrating');
    await fight.changeHealth('Goblin 1', 'Damage', '30+6');
    await expect(ann.fight.health('Goblin 1')).toHaveText('Bloodied');
    await expect(ann.fight.row('Torvald').getByRole('button', { disabled: false })).toHaveCount(0);
    await fight.next('Stalker');
    await expect(gm.status).toHaveText('Synced');
    await expect(ann.fight.turn).toContainText('Your turn');
    await fight.next('Goblin 1');
    await fight.open('Goblin 1');
    await fight.use('Scimitar');
    await expect(fight.block.getByTestId('result')).toContainText('5 +2 = 7');
    await fight.block.getByRole('button', { name: 'Deal as damage' }).click();
    await gm.dialog.getByRole('button', { name: 'Mirel', exact: true }).click();
    await gm.tap('Half for Torvald');
    await gm.confirm('Damage');
    await expect(bo.fight.health('Torvald')).toHaveText('9/12');
    await expect(ann.fight.row('Mirel')).toContainText('save DC 10');
    await ann.tap('Kept');
    await fight.changeHealth('Mirel', 'Set to', 20);
    await fight.next('Goblin 2');
    await expect(bo.fight.turn).toContainText('You are next');
    await fight.addEffect('Torvald', 'Prone', 'Until a turn starts');
    await fight.next('Torvald');
    await expect(ann.fight.health('Mirel')).toHaveText('20/30');
  });

  await test.step('round 2: one phone plays on offline', async () => {
    await ann.page.context().setOffline(true);
    await fight.next('Mirel');
    await ann.fight.changeHealth('Mirel', 'Heal', 3);
    await expect(ann.fight.health('Mirel')).toHaveText('23/30');
    await fight.changeHealth('Mirel', 'Damage', 5);
    await fight.changeHealth('Goblin 1', 'Damage', 99);
    await fight.next('Stalker');
    await expect(bo.fight.row('Torvald')).toContainText('Prone');
    await fight.next('Goblin 2');
    await expect(bo.fight.row('Torvald')).not.toContainText('Prone');
    await fight.next('Torvald');
  });

  await test.step('round 3: it returns, and everyone agrees', async () => {
    await fight.next('Mirel');
    await ann.page.context().setOffline(false);
    for (const device of [gm, ann, bo]) {
      await expect(device.fight.health('Mirel')).toHaveText('18/30');
      await expect(device.fight.turn).toContainText('Round 3');
    }
    await fight.next('Stalker');
    await fight.menu('Table display');
    await expect(gm.page.getByRole('heading', { level: 1 })).toHaveText('Mirel');
    expect(await gm.page.locator('body').innerText()).not.toMatch(/Stalker|71|Scimitar|Ambush/);
    await gm.page.getByRole('link', { name: 'Leave the table display' }).click();
    for (const player of [ann, bo])
      expect((await player.storedText()) + (await player.traffic())).not.toMatch(
        /Stalker|Scimitar|Ambush|"amount":(71|36|40)\b/,
      );

    await fight.open('Stalker');
    await gm.tap('Reveal');
    await expect(bo.fight.turn.getByRole('heading')).toHaveText('Stalker');
  });

  await test.step('undo reaches what has synced, and hit points outlast the fight', async () => {
    await fight.menu('History');
    await gm.tap('Undo: Goblin 1 took 99');
    await expect(bo.fight.health('Goblin 1')).toHaveText('Bloodied');
    await gm.confirm('Close');
    await gm.tap('Undo my last action');
    await expect(bo.fight.row('Stalker')).toHaveCount(0);
    await fight.menu('End encounter');
    await gm.confirm('End encounter');
    await expect(ann.button(/^Mirel 18/)).toBeVisible();
  });
});

test('Rolemaster: stun rounds, bleeding, and new initiative each round', async ({ server, newDevice }) => {
  const gm = await newDevice(PHONE);
  const { fight } = gm;
  await gm.loadDice([9, 9, 2, 2, 1, 1, 8, 8]);
  await gm.createCampaign(server.url, 'Iron Wind', 'Rolemaster');
  await gm.goTo('Fight');
  await gm.tap('New encounter');
  await fight.add('Troll', { Hits: '120' });
  await fight.add('Wolf');
  await fight.menu('Roll initiative each round');
  await gm.tap('Start encounter');
  await expect.poll(() => fight.order()).toEqual(['>18 Troll', '4 Wolf']);
  await fight.addEffect('Wolf', 'Stunned');
  await fight.addEffect('Wolf', 'Stunned');
  await expect(fight.row('Wolf')).toContainText('Stunned 2');
  await fight.open('Troll');
  for (const count of [1, 2]) {
    await gm.tap('Bleeding: 1 more');
    await expect(gm.dialog).toContainText(`Bleeding: ${count}`);
  }
  await gm.confirm('Close');
  await gm.tap('Apply 2');
  await expect(fight.health('Troll')).toHaveText('118/120');
  await fight.next('Wolf');
  await fight.next('Roll initiative');
  await gm.tap('Start round 2');
  await expect.poll(() => fight.order()).toEqual(['>16 Wolf', '2 Troll']);
  await expect(fight.row('Wolf')).toContainText('Stunned 1');
  await fight.next('Troll');
  await expect(fight.row('Wolf')).not.toContainText('Stunned');
  await expect(gm.button('Apply 2')).toBeVisible();
});

test('a hundred combatants are added, ordered, run and there after a reload', async ({
  server,
  newDevice,
}) => {
  const gm = await newDevice(TABLET);
  const { fight } = gm;
  await gm.createCampaign(server.url, 'Siege', 'D6');
  await gm.goTo('Fight');
  await gm.tap('New encounter');
  await fight.add('Trooper', { 'How many': '100', 'One initiative for all': false });
  await gm.tap('Roll missing');
  await gm.tap('Start encounter');
  for (let turn = 0; turn < 24; turn++) await gm.tap('Next turn');
  await gm.button('Next turn').dblclick();
  await expect(fight.rows.nth(25)).toHaveAttribute('aria-current', 'true');
  await expect(fight.rows.nth(25)).toBeInViewport();
  const order = await fight.order();
  const values = order.map((line) => Number(/\d+/.exec(line)));
  expect([values.length, values]).toEqual([100, values.toSorted((a, b) => b - a)]);
  await fight.rows.first().getByTestId('health').click();
  await gm.confirm('Incapacitated');
  await expect(fight.rows.first()).toContainText('Defeated');
  await gm.page.reload();
  await expect.poll(() => fight.order()).toEqual(order);
});
