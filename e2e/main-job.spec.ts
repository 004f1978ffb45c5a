import decodeQR from 'qr/decode.js';
import { launchOptions } from './playwright.config.js';
import type { Device } from './support/device.js';
import { expect, PHONE, TABLET, test } from './support/fixtures.js';
import { leaveAndComeBack, WITH_BACK_FORWARD_CACHE } from './support/other-site.js';

test.use({ launchOptions: { ...launchOptions, ...WITH_BACK_FORWARD_CACHE } });

/** Reads the QR code from the pixels on the screen, as a camera would. */
async function scanQrCode({ page }: Device) {
  const png = await page.getByRole('img', { name: 'QR code' }).screenshot();
  const { width, height, data } = await page.evaluate(
    async (bytes) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
      canvas?.drawImage(picture, 0, 0);
      const pixels = canvas?.getImageData(0, 0, picture.width, picture.height).data ?? [];
      return { width: picture.width, height: picture.height, data: [...pixels] };
    },
    [...png],
  );
  return decodeQR({ width, height, data: new Uint8Array(data) });
}

test('a table plays offline on phones, and syncs afterwards', async ({ server, newDevice }) => {
  const gm = await newDevice(TABLET);
  const ann = await newDevice(PHONE);
  const bo = await newDevice(PHONE);
  const everyone = [gm, ann, bo];

  await test.step('the GM prepares, with no account and no server contact', async () => {
    await gm.createCampaign(server.url, 'The Iron Wind', 'Rolemaster');
    await gm.sheet.createCharacter('Aldric');
    await gm.sheet.addSkill('Quickness', '2d10+48');
    await gm.sheet.addSkill('Lore', 'd100+4');
    await gm.tap('Add skill');
    await gm.dialog.getByLabel('Name').fill('Broadsword');
    await gm.dialog.getByLabel('Expression').fill('d100!+85');
    await expect(gm.dialog.getByRole('textbox', { name: 'Fumble range' })).toHaveValue('5');
    await expect(gm.dialog).toContainText('Open-ended percentile: OE 1d100+85, fumble <= 5');
    await gm.confirm('Save skill');
    await expect(gm.sheet.skills).toHaveText(['Quickness 2d10+48', 'Lore d100+4', 'Broadsword d100!+85']);
    await expect(gm.status).toHaveText('This device only');
    expect(await gm.traffic()).toBe('');
  });

  await test.step('two players join by link and QR code, and make their characters', async () => {
    const link = await gm.share();
    await ann.join(link, 'Ann');
    await bo.join(await scanQrCode(gm), 'Bo');
    await ann.sheet.createCharacter('Mirel');
    await ann.sheet.addSkill('Climb', 'd100!+40');
    await ann.sheet.addSkill('Stalk', 'd100!+62');
    await bo.sheet.createCharacter('Torvald');
    await bo.sheet.addSkill('Axe', 'd100!+70');
    await bo.sheet.addSkill('Haggle', 'd100-10');
    await expect(gm.page.getByRole('region', { name: 'At the table' })).toContainText(
      /Ann\s*Player · Mirel\s*Bo\s*Player · Torvald/,
    );
    for (const device of everyone) await expect(device.status).toHaveText('Synced');
  });

  await test.step('the server stops, and the app opens with its data', async () => {
    for (const device of everyone) await device.readyForOffline();
    await gm.goTo('Roll');
    await server.kill();
    for (const device of everyone) await device.page.reload();
    await expect(gm.sheet.skills).toHaveCount(3);
    await expect(ann.sheet.skills).toHaveText(['Climb d100!+40', 'Stalk d100!+62']);
    await expect(bo.sheet.skills).toHaveText(['Axe d100!+70', 'Haggle d100-10']);
    for (const device of everyone) await expect(device.status).toHaveText('Offline');
  });

  const totals: string[] = [];
  await test.step('each rolls, publicly and privately, and edits skills', async () => {
    const plays = [
      [gm, 'Broadsword', 'Lore'],
      [ann, 'Climb', 'Stalk'],
      [bo, 'Axe', 'Haggle'],
    ] as const;
    for (const [{ sheet }, openly, secretly] of plays) {
      totals.unshift(await sheet.roll(openly));
      await sheet.setVisibility('Private');
      await sheet.roll(secretly);
    }
    await ann.tap('Dice');
    await ann.page.getByLabel('Dice to roll').fill('d100!+30 picks the pocket of Torvald');
    await ann.tap('Roll');
    await expect(ann.sheet.stage).toContainText('picks the pocket');
    await ann.tap('Skills');

    await gm.sheet.editSkill('Lore', 'Expression', 'd100+9');
    await bo.sheet.editSkill('Axe', 'Name', 'Battle axe');
    // Two people change different fields of one skill, and both edits must hold.
    await ann.sheet.editSkill('Climb', 'Expression', 'd100!+45');
    await gm.sheet.chooseCharacter('Mirel');
    await gm.sheet.editSkill('Climb', 'Name', 'Climbing');
    await expect(ann.status).toHaveText('Offline · 4 waiting');
  });

  const order = ['25 Torvald', '>18 Mirel', '0 Aldric', '−2 Troll', '– Wolf'];
  await test.step('the GM runs an encounter', async () => {
    const { fight } = gm;
    await gm.goTo('Fight');
    await gm.tap('New encounter');
    await gm.tap('Add party');
    await fight.add('Troll');
    await fight.add('Wolf');
    for (const [name, value] of Object.entries({ Wolf: 30, Troll: -2, Aldric: 0, Mirel: 18, Torvald: 12 })) {
      await fight.setInitiative(name, value);
    }
    await fight.clearInitiative('Wolf');
    await gm.tap('Start encounter');
    for (let turn = 0; turn < 6; turn++) await gm.tap('Next turn');
    await gm.tap('Previous');
    await fight.setInitiative('Torvald', 25);
    await expect.poll(() => fight.order()).toEqual(order);
    await expect(fight.turn).toContainText('Round 2');
  });

  await test.step('the server returns, and with no tap all three agree', async () => {
    await server.start();
    await expect(ann.sheet.skills).toHaveText(['Climbing d100!+45', 'Stalk d100!+62']);
    await expect.poll(() => gm.log()).toHaveLength(7);
    for (const device of everyone) await expect(device.status).toHaveText('Synced');

    const publicOf = (log: string[]) => log.filter((line) => !line.includes('Private'));
    const publicLog = publicOf(await gm.log());
    expect(publicLog.map((line) => line.split(' ').slice(0, 2).join(' '))).toEqual([
      'Torvald Axe',
      'Mirel Climb',
      'Aldric Broadsword',
    ]);
    expect(publicLog.map((line) => line.split(' ').at(-1))).toEqual(totals);
    for (const player of [ann, bo]) {
      await expect.poll(async () => publicOf(await player.log())).toEqual(publicLog);
      await player.goTo('Fight');
      await expect.poll(() => player.fight.order()).toEqual(order);
      await expect(player.fight.turn).toContainText('Round 2');
      for (const edit of ['d100+9', 'Battle axe', 'Climbing', 'd100!+45'])
        expect(await player.storedText()).toContain(edit);
    }
    await expect(ann.fight.turn).toContainText('Your turn');
    await gm.goTo('Roll');
    await expect(gm.sheet.skills).toHaveText(['Climbing d100!+45', 'Stalk d100!+62']);
    await gm.sheet.chooseCharacter('Torvald');
    await expect(gm.sheet.skills).toHaveText(['Battle axe d100!+70', 'Haggle d100-10']);
  });

  await test.step('a private roll is with its roller and the GM, and nowhere else', async () => {
    const privateOf = async (device: Device) =>
      (await device.log())
        .filter((line) => line.includes('Private'))
        .map((line) => line.split(' Private')[0]);
    const anns = ['Mirel picks the pocket of Torvald', 'Mirel Stalk'];
    expect(await privateOf(gm)).toEqual([anns[0], 'Torvald Haggle', anns[1], 'Aldric Lore']);
    expect(await privateOf(ann)).toEqual(anns);
    expect(await privateOf(bo)).toEqual(['Torvald Haggle']);

    for (const knows of [gm, ann]) {
      expect(await knows.storedText()).toContain('picks the pocket');
      expect(await knows.traffic()).toContain('picks the pocket');
    }
    const annsFeed = /rolls\/member:[\w-]+/.exec(await ann.storedText())?.[0] as string;
    for (const secret of ['picks the pocket', annsFeed, 'rolls/gm', 'main/gm']) {
      expect(await gm.storedText()).toContain(secret);
      expect(await bo.storedText()).not.toContain(secret);
      expect(await bo.traffic()).not.toContain(secret);
    }
  });

  await test.step('while online, a roll appears on the other screens at once', async () => {
    // The idle timer is longer than these waits, so it is the socket that brings the roll to the others.
    await ann.goTo('Roll');
    await ann.sheet.setVisibility('Public');
    const hints = async () => (await bo.traffic()).split('socket:{"pages"').length;
    await expect.poll(async () => (await bo.traffic()).includes('socket:pull')).toBe(true);
    const before = await hints();
    const total = await ann.sheet.roll('Climbing');
    for (const other of [gm, bo])
      await expect
        .poll(async () => (await other.log())[0])
        .toMatch(new RegExp(`^Mirel Climbing .*${total}$`));
    expect(await hints()).toBeGreaterThan(before);
  });

  await test.step('each goes to another site and back, and then one tap rolls once and syncs', async () => {
    const plays = [
      [ann, 'Stalk', 'Mirel'],
      [bo, 'Battle axe', 'Torvald'],
      [gm, 'Haggle', 'Torvald'],
    ] as const;
    for (const [device, skill, character] of plays) {
      await device.goTo('Roll');
      await device.sheet.setVisibility('Public');
      const rolls = (await gm.log()).length;
      await leaveAndComeBack(device.page);
      const total = await device.sheet.roll(skill);
      for (const reader of everyone)
        await expect
          .poll(async () => (await reader.log())[0])
          .toMatch(new RegExp(`^${character} ${skill} .*${total}$`));
      await expect(device.status).toHaveText('Synced');
      expect(await gm.log()).toHaveLength(rolls + 1);
    }
  });
});
