import type { Device } from './support/device.js';
import { expect, PHONE, TABLET, test, WITHOUT_SERVICE_WORKER } from './support/fixtures.js';
import { inspect } from './support/inspect.js';

test.use(WITHOUT_SERVICE_WORKER);

/** Every d20 and d100 then shows 17, every d10 7, every d6 5, and every d8 and d4 1. */
const SEVENTEENS = Array(1000).fill(17);

const DRAGON_ACTIONS = `Bite. Melee Weapon Attack: +7 to hit, reach 10 ft., one target. Hit: 9 (1d10 + 4) piercing
damage plus 3 (1d6) fire damage.
Cinder Breath (Recharge 5–6). Each creature in the smoke must make a DC 18 Dexterity saving throw, taking
7 (2d6) fire damage on a failed save, or half as much damage on a successful one.`;

async function openFight(device: Device, url: string, ruleset: string) {
  await device.loadDice(SEVENTEENS);
  await device.page.goto(url);
  await device.tap(`Try the ${ruleset} sample`);
  await expect(device.sheet.skills.first()).toBeVisible();
}

async function paste({ dialog }: Device, section: string, text: string) {
  await dialog.getByLabel('They are').selectOption(section);
  await dialog.getByLabel('Paste actions').fill(text);
  await dialog.getByRole('button', { name: 'Read them' }).click();
}

test('a dragon and six minions fight four characters for three rounds, within the tap counts', async ({
  server,
  newDevice,
}) => {
  const [gm, ann] = [await newDevice(TABLET), await newDevice(PHONE)];
  const { fight, page } = gm;
  const taps = {};
  const points = (...names: string[]) => Promise.all(names.map((name) => fight.health(name).innerText()));
  const party = ['Mirel', 'Brannoch Vey', 'Pim Underbough', 'Sister Ilvane'];
  await openFight(gm, server.url, 'D&D 5e');
  await ann.loadDice(SEVENTEENS);
  await ann.join(await gm.share(), 'Ann');
  await ann.sheet.createCharacter('Mirel');
  await ann.tap('Add skill');
  await ann.dialog.getByLabel('Name').fill('Frost axe');
  await ann.dialog.getByLabel('Expression').fill('1d20+4');
  await ann.dialog.getByText(/^Damage, cost/).click();
  await ann.tap('Add damage');
  await ann.fight.fill({ Dice: '2d6+1' });
  await ann.dialog.getByLabel('Type', { exact: true }).fill('cold');
  await ann.confirm('Save skill');

  await test.step('the GM prepares the dragon', async () => {
    await gm.goTo('Fight');
    await fight.menu('Bestiary');
    await gm.tap('New creature');
    await fight.fill({ Name: 'Ash dragon', HP: '187', AC: '19' });
    await gm.dialog.getByText('More figures').click();
    await fight.fill({
      CR: '8',
      Speed: '40 ft., fly 80 ft.',
      Dexterity: '12',
      'Constitution save': '+7',
      Immunities: 'fire',
      Vulnerabilities: 'cold',
    });
    await paste(gm, 'Actions', DRAGON_ACTIONS);
    await paste(
      gm,
      'Legendary actions',
      'Lash (Costs 2 Actions). Melee Attack Roll: +7, reach 15 ft. Hit: 5 (1d8 + 1) Bludgeoning damage.',
    );
    await paste(gm, 'Traits', 'Legendary Resistance (2/Day). It may turn a failed save into a success.');
    await gm.tap(/^Bite/);
    await inspect(gm, 'monsters-form');
    await gm.tap('Save creature');
    await expect(gm.button(/^Ash dragon/)).toBeVisible();
    await gm.confirm('Close');
    await fight.menu('Encounters');
    await gm.tap('Prepare an encounter');
    await fight.fill({ Name: 'The lair' });
    await gm.confirm('Prepare');
    await gm.tap('Add party');
    await fight.add('Ash dragon', { 'Hidden from the players': false });
    await gm.tap(/XP · Set the party’s levels/);
    for (const name of party) await gm.dialog.getByLabel(`Level of ${name}`).selectOption('6');
    await expect(gm.dialog).toContainText('3,900 XP · Hard');
    await inspect(gm, 'monsters-difficulty');
    await gm.confirm('Close');
    await fight.add('Reed lurker', { 'How many': '3', 'Hidden from the players': false });
    await gm.tap('Put on the table');
    await gm.tap('Dismiss');
    await fight.changeHealth('Mirel', 'Maximum', 60);
    await fight.setInitiative('Ash dragon', 30);
    await fight.setInitiative('Mirel', 29);
    await fight.setInitiative('Reed lurker 1', 28);
    await gm.tap('Roll missing');
    await gm.tap('Start encounter');
    await expect(fight.rows).toHaveCount(8);
    await expect(fight.rows.last()).toBeInViewport({ ratio: 1 });
    await inspect(gm, 'monsters-docked');
    await fight.add('Reed lurker', { 'How many': '3' });
  });

  await test.step('round 1: a bite, a breath, a player’s hit and six claws', async () => {
    taps.attack = await gm.countTaps(async () => {
      await fight.aimAt('Mirel');
      await fight.use('Bite');
      await expect(fight.proposals).toHaveText(
        'Ash dragon’s Bite hits (24, AC not known): 11 piercing + 5 fire = 16',
      );
      await gm.tap('Apply');
      await expect(fight.health('Mirel')).toHaveText('44/60');
    });
    taps.breath = await gm.countTaps(async () => {
      await fight.use('Cinder Breath');
      for (const name of party) await gm.dialog.getByRole('button', { name, exact: true }).click();
      await gm.confirm('Roll against 4');
      await ann.tap('Answer: roll Dexterity save');
      await expect(gm.button('Apply all 4')).toBeVisible();
      await expect(page.getByTestId('summary')).toHaveText(
        'Mirel 10 Pim Underbough 5 Brannoch Vey 5 Sister Ilvane 10',
      );
      await inspect(gm, 'monsters-breath');
      await gm.tap('Apply all 4');
      await expect.poll(() => points(...party)).toEqual(['34/60', '26/31', '16/21', '9/24']);
    });
    await expect(fight.block).toContainText('Recharge 5–6: none left');
    await gm.tap('Roll the save');
    await expect(gm.button('Roll the save')).toBeHidden();

    await fight.next('Mirel');
    await ann.page.getByTestId('target').click();
    await inspect(ann, 'monsters-choose-target');
    await ann.confirm('Ash dragon');
    await ann.tap(/^Roll Frost axe/);
    await ann.tap('Damage');
    await expect(fight.proposals).toHaveText(
      'Mirel’s Frost axe hits (21 against AC 19): 22 cold (vulnerable)',
    );
    await inspect(ann, 'monsters-aimed');
    taps.playersHit = await gm.countTaps(async () => {
      await gm.tap('Apply');
      await expect(fight.health('Ash dragon')).toHaveText('165/187');
    });
    await fight.open('Ash dragon');
    await gm.tap('Constitution save');
    await expect(fight.block.getByTestId('result')).toContainText('17 +7 = 24');
    await fight.use('Lash');
    await expect(page.getByTestId('legendary')).toHaveText('1/3');
    await gm.tap('Apply');

    await fight.next('Reed lurker 1');
    await fight.aimAt('Mirel');
    await gm.tap('Claw, all 6 together');
    await expect(gm.button('Apply all 6')).toBeVisible();
    await gm.tap('Dismiss all');
    await expect(fight.proposals).toHaveCount(0);
    await gm.tap('Undo my last action');
    await expect(fight.proposals).toHaveCount(6);
    await gm.tap('Dismiss all');
  });

  const nextRound = async (round: number) => {
    while (!(await fight.turn.innerText()).toLowerCase().includes(`round ${round}`)) {
      const before = await fight.turn.innerText();
      await gm.tap('Next turn');
      await expect(fight.turn).not.toHaveText(before, { useInnerText: true });
    }
  };

  await test.step('round 2: the dragon recharges, and a hit arrives late', async () => {
    await ann.page.context().setOffline(true);
    await ann.tap(/^Roll Frost axe/);
    await ann.tap('Damage');
    await nextRound(2);
    await expect(fight.block).toContainText('Recharge 5–6: ready');
    await expect(page.getByTestId('legendary')).toHaveText('3/3');
    taps.withAdvantage = await gm.countTaps(async () => {
      await fight.aimAt('Brannoch Vey');
      await gm.tap('Advantage');
      await fight.use('Bite');
      await gm.tap('Apply');
      await expect(fight.health('Brannoch Vey')).toHaveText('10/31');
    });
    await nextRound(3);
    await ann.page.context().setOffline(false);
    await gm.tap('Change');
    await fight.key(7);
    await inspect(gm, 'monsters-change');
    await gm.confirm('Apply');
    await expect(fight.health('Ash dragon')).toHaveText('158/187');
  });

  await test.step('round 3: a blind roll, death saves on the display, and no secret on the phone', async () => {
    await fight.use('Bite');
    await gm.tap('Apply');
    await gm.tap('Call for a roll');
    await gm.dialog.getByLabel('Skill', { exact: true }).fill('Sense the trap');
    await gm.dialog.getByRole('checkbox', { name: /^Blind/ }).check();
    await gm.tap('Roll blind');
    await expect(gm.dialog.getByRole('list', { name: 'Blind rolls' })).toContainText(/Mirel.*17/);
    await inspect(gm, 'monsters-blind');
    await gm.confirm('Close');
    await fight.menu('Table display');
    await expect(page.locator('ts-table-display li').filter({ hasText: 'Brannoch' })).toContainText(
      'Death saves: 0 made, 0 failed',
    );
    await ann.goTo('Fight');
    await expect(ann.fight.health('Brannoch Vey')).toHaveText('0/31');
    expect((await ann.storedText()) + (await ann.traffic())).not.toMatch(
      /Cinder|Bite|Lash|vulnerable|Sense the trap|"amount":187|defence":"19|difficulty":18/,
    );
  });

  expect(taps).toEqual({ attack: 3, withAdvantage: 4, playersHit: 1, breath: 7 });
});

test('a GM’s phone runs a D6 and a Rolemaster fight from the stat blocks', async ({ server, newDevice }) => {
  const gm = await newDevice(PHONE);
  const { fight } = gm;
  await openFight(gm, server.url, 'D6');
  await gm.goTo('Fight');
  await fight.open('Wreck thief 2');
  await fight.aimAt('Doctor Sefa');
  await fight.use('Rivet gun');
  await expect(fight.proposals.last()).toHaveText(
    'Wreck thief 2’s Rivet gun hits (17 against defence 11): 20 damage against 10, Incapacitated',
  );
  await inspect(gm, 'monsters-d6-sheet');
  await gm.dialog.getByRole('button', { name: 'Apply' }).click();
  await gm.confirm('Close');
  await expect(fight.health('Doctor Sefa')).toHaveText('Incapacitated');

  await gm.page.goto(server.url);
  await gm.tap('Try the Rolemaster sample');
  await gm.page.getByTestId('target').click();
  await gm.confirm('Pass brigand 2');
  await gm.sheet.roll('Broadsword');
  await gm.goTo('Fight');
  await expect(fight.proposals).toHaveText(
    'Edda Stonecroft’s Broadsword is 90 against AT 7 (105 less DB 15)',
  );
  await inspect(gm, 'monsters-rolemaster');
  const critical = await gm.countTaps(async () => {
    await gm.tap('Critical');
    await fight.key(18);
    for (const [field, number] of [
      ['Bleeding', 3],
      ['Stun', 2],
      ['No parry', ''],
      ['Penalty', 20],
    ]) {
      await gm.tap(`${field} 0`);
      await fight.key(number);
    }
    await inspect(gm, 'monsters-critical');
    await gm.confirm('Apply');
  });
  await expect(fight.row('Pass brigand 2')).toContainText(
    /Bleeding 3\s*Wound penalty 20\s*Stunned 2\s*Unable to parry 2.*28\/46/,
  );
  expect(critical).toBe(12);
  await gm.tap('Undo my last action');
  await expect(fight.health('Pass brigand 2')).toHaveText('46/46');
  await expect(fight.proposals).toHaveCount(1);
  await fight.row('Pass brigand 2').getByRole('button', { name: 'Dismiss' }).click();
  await expect(fight.proposals).toHaveCount(0);

  await fight.menu('Duplicate');
  await expect(fight.turn).toContainText('Trouble at the toll bridge (copy)');
  await expect(fight.health('Pass brigand 1')).toHaveText('46/46');
});
