import type { Device } from './support/device.js';
import { expect, test, WITHOUT_SERVICE_WORKER } from './support/fixtures.js';
import { inspect, LOOKS } from './support/inspect.js';

test.use(WITHOUT_SERVICE_WORKER);

for (const [look, options] of Object.entries(LOOKS)) {
  test(`every screen of a fight is accessible and fits: ${look}`, async ({ server, newDevice }) => {
    const [gm, player] = [await newDevice(options), await newDevice(options)];
    const { fight } = gm;
    let count = 10;
    const see = (device: Device, name: string) => inspect(device, `fight-${look}-${count++}-${name}`);

    await gm.loadDice([18, 10, 10, 4, 20, 20]);
    await gm.createCampaign(server.url, 'The Sunless Road', 'D&D 5e');
    await player.join(await gm.share(), 'Ann');
    await player.sheet.createCharacter('Mirel');
    await player.goTo('Fight');
    await gm.goTo('Fight');
    await gm.tap('Bestiary');
    await gm.tap('New creature');
    await fight.fill({ Name: 'Goblin', HP: '7', 'HP dice': '2d6', AC: '15', 'Initiative roll': '+2' });
    await fight.fill({
      'Skill 1': 'Scimitar',
      'Roll 1': '+4',
      'Skill 2': 'Scimitar damage',
      'Roll 2': '1d6+2',
    });
    await fight.fill({ Notes: 'Runs when the boss falls.' });
    await see(gm, 'creature');
    await gm.tap('Save creature');
    await expect(gm.button(/^Goblin/)).toBeVisible();
    await see(gm, 'bestiary');
    await gm.confirm('Close');

    await gm.tap('Prepare');
    await fight.fill({ Name: 'Ambush at the ford' });
    await gm.confirm('Prepare');
    await gm.tap('Add party');
    await gm.tap('Add others');
    await gm.tap('Goblin');
    await fight.fill({ 'How many': '2', 'One initiative for all': false, 'Hidden from the players': false });
    await see(gm, 'add');
    await gm.confirm('Add');
    await fight.add('Древний призрак под мостом', { HP: '145', AC: '12' });
    await see(gm, 'prepared');
    await gm.tap('Back to the table');
    await expect(gm.page.getByText('All is quiet')).toBeVisible();
    await see(gm, 'quiet');
    await gm.tap(/^Ambush/);
    await gm.tap('Put on the table');
    await gm.tap('Dismiss');
    await expect(player.button('Roll initiative')).toBeVisible();
    await see(player, 'set-up');

    await gm.tap('Roll missing');
    await gm.tap('Start encounter');
    await fight.row('Goblin 2').getByTestId('initiative').click();
    await see(gm, 'initiative');
    await gm.confirm('Before Goblin 1');
    await fight.changeHealth('Mirel', 'Maximum', 24);
    await fight.changeHealth('Mirel', 'Temporary', 9);
    await fight.addEffect('Mirel', 'Concentrating');
    await fight.open('Goblin 1');
    await gm.tap('Add effect');
    await gm.tap('Frightened');
    await gm.tap('Until a turn ends');
    await see(gm, 'effect');
    await gm.confirm('Add effect');
    await fight.open('Goblin 1');
    await gm.tap('Scimitar 1d20+4');
    await expect(fight.block.getByTestId('result')).toContainText(/Frightened dis.*Crit/);
    await see(gm, 'combatant');
    await gm.tap('Stats and notes');
    await expect(gm.button('Save')).toBeVisible();
    await see(gm, 'stats');
    await gm.confirm('Save');
    await fight.health('Mirel').click();
    await gm.tap('More targets, or half');
    await gm.tap('Half for Goblin 1');
    await gm.dialog.getByRole('button', { name: 'Goblin 2', exact: true }).click();
    await fight.key(8);
    await see(gm, 'damage');
    await gm.confirm('Damage');
    await see(gm, 'running');
    await expect(player.button('Kept')).toBeVisible();
    await see(player, 'your-turn');
    await player.fight.changeHealth('Mirel', 'Damage', 30);
    await player.tap('Death save failed');
    await expect(player.page.getByTestId('death-saves')).toContainText('1 failed');
    await fight.next('Goblin 1');
    await expect(player.fight.turn).toContainText('You are next');
    await see(player, 'dying');

    await gm.tap('Encounter menu');
    await see(gm, 'menu');
    await gm.tap('History');
    await expect(gm.dialog).toContainText('Mirel failed a death save');
    await see(gm, 'history');
    await gm.confirm('Close');
    await fight.menu('Table display');
    await expect(gm.button('Full screen')).toBeVisible();
    await see(gm, 'display');
  });
}
