import { expect, test } from '@playwright/test';
import { Server } from '../support/server.js';
import { firefox, webkit } from './drivers.js';
import { Seat } from './seat.js';

const STATUS = '[data-testid=sync-status]';
const SKILLS = 'ts-skill-list button[aria-label^="Roll "]';
const ROLLS = '[aria-label^=Rolls] > li';
const STAGE = '[aria-label="Latest roll"]';
const ORDER = '[aria-label="Turn order"] > li';

async function makeCharacter(seat: Seat, name: string, skills: Record<string, string>) {
  await seat.tap('Create a character');
  await seat.fill('Name', name);
  await seat.confirm('Create character');
  for (const [skill, expression] of Object.entries(skills)) {
    await seat.tap('Add skill');
    await seat.fill('Name', skill);
    await seat.fill('Expression', expression);
    await seat.confirm('Save skill');
  }
}

async function roll(seat: Seat, skill: string) {
  await seat.tap(`Roll ${skill} .*`);
  await seat.sees(STAGE, [new RegExp(skill)]);
  return (await seat.texts(`${STAGE} [data-testid=total]`))[0];
}

async function runEncounter(gm: Seat) {
  await gm.goTo('fight');
  await gm.tap('New encounter');
  await gm.tap('Add party');
  await gm.tap('Add others');
  await gm.fill('Name', 'Troll');
  await gm.confirm('Add');
  for (const [name, keys] of Object.entries({
    Troll: ['Minus', '2'],
    Aldric: '0',
    Mirel: '18',
    Torvald: '25',
  })) {
    await gm.tap(`Initiative of ${name}.*`);
    for (const key of keys) await gm.tap(key);
    await gm.confirm('Set');
  }
  await gm.tap('Start encounter');
  for (const name of ['Torvald', 'Mirel', 'Aldric', 'Troll', 'Torvald']) {
    await gm.sees(`${ORDER}[aria-current=true] [data-testid=name]`, [name]);
    await gm.tap('Next turn');
  }
}

async function playMainJob(server: Server, everyone: Seat[]) {
  const [gm, ann, bo] = everyone;
  await test.step('the GM prepares, and two players join', async () => {
    await gm.driver.open(server.url);
    await gm.watchForFaults();
    // On a wide screen the buttons move once the storage has opened, and a click aimed earlier would miss.
    await gm.sees('main', [/Bring your table/]);
    await gm.tap('New campaign');
    await gm.fill('Campaign name', 'The Iron Wind');
    await gm.tap('Rolemaster.*');
    await gm.confirm('Create campaign');
    await makeCharacter(gm, 'Aldric', { Broadsword: 'd100!+85', Lore: 'd100+4' });
    await gm.goTo('table');
    await gm.tap('Share campaign');
    await gm.sees(STATUS, ['Synced']);
    const link = await gm.run(() => document.querySelector<HTMLInputElement>('ts-link-view input')?.value);
    for (const [name, player] of Object.entries({ Ann: ann, Bo: bo })) {
      await player.driver.open(link as string);
      await player.watchForFaults();
      await player.fill('Your name', name);
      await player.tap('Join campaign');
    }
    await makeCharacter(ann, 'Mirel', { Climb: 'd100!+40', Stalk: 'd100!+62' });
    await makeCharacter(bo, 'Torvald', { Axe: 'd100!+70', Haggle: 'd100-10' });
    await gm.sees('[aria-labelledby=people]', [/Player · Mirel.*Player · Torvald/]);
    await gm.goTo('roll');
  });

  await test.step('the server stops, and the app opens with its data', async () => {
    for (const seat of everyone) await seat.sees(STATUS, ['Synced']);
    for (const seat of everyone) await seat.readyForOffline();
    await server.kill();
    for (const seat of everyone) {
      await seat.driver.reload();
      await seat.watchForFaults();
      await seat.sees(STATUS, ['Offline']);
    }
    await ann.sees(SKILLS, ['Climb d100!+40', 'Stalk d100!+62']);
  });

  const lines: Record<string, RegExp> = {};
  await test.step('each rolls publicly and privately, a skill is edited, and a fight is run', async () => {
    for (const [seat, openly, secretly] of [
      [gm, 'Broadsword', 'Lore'],
      [ann, 'Climb', 'Stalk'],
      [bo, 'Axe', 'Haggle'],
    ] as const) {
      lines[openly] = new RegExp(`${openly} .*${await roll(seat, openly)}$`);
      await seat.tap('Public.*');
      lines[secretly] = new RegExp(`${secretly} Private.*${await roll(seat, secretly)}$`);
    }
    await ann.tap('More for Climb');
    await ann.tap('Edit');
    await ann.fill('Expression', 'd100!+45');
    await ann.confirm('Save skill');
    await ann.sees(STATUS, ['Offline · 3 waiting']);
    await runEncounter(gm);
  });

  await test.step('the server returns, all agree, and private rolls stay private', async () => {
    await server.start();
    const log = (...skills: string[]) => skills.map((skill) => lines[skill]);
    await gm.sees(ROLLS, log('Haggle', 'Axe', 'Stalk', 'Climb', 'Lore', 'Broadsword'));
    for (const player of [ann, bo]) await player.goTo('log');
    await ann.sees(ROLLS, log('Axe', 'Stalk', 'Climb', 'Broadsword'));
    await bo.sees(ROLLS, log('Haggle', 'Axe', 'Climb', 'Broadsword'));
    for (const seat of everyone) {
      await seat.goTo('fight');
      await seat.sees(`${ORDER} [data-testid=name]`, ['Torvald', 'Mirel', 'Aldric', 'Troll']);
      await seat.sees(`${ORDER}[aria-current=true] [data-testid=name]`, ['Mirel']);
      await seat.sees('[data-testid=turn]', [/Round 2/i]);
      await seat.sees(STATUS, ['Synced']);
    }
  });

  await test.step('the GM has the edit, and a new roll reaches the others', async () => {
    await gm.goTo('roll');
    await gm.tap('.*', '[data-testid=character]');
    await gm.tap('Mirel.*');
    await gm.sees(SKILLS, ['Climb d100!+45', 'Stalk d100!+62']);
    await ann.goTo('roll');
    await ann.tap('Private.*');
    const total = await roll(ann, 'Climb');
    await bo.goTo('log');
    for (const other of [gm, bo]) await other.sees(`${ROLLS}:first-child`, [new RegExp(`Climb .*${total}$`)]);
  });
}

for (const [name, start] of Object.entries({ firefox, webkit })) {
  test(`the main job in ${name}`, async () => {
    const [server, everyone] = [new Server(), [] as Seat[]];
    try {
      await server.start();
      for (const width of [1180, 390, 390]) everyone.push(new Seat(await start({ width, height: 820 })));
      console.log(everyone[0].driver.version);
      await playMainJob(server, everyone);
      for (const seat of everyone) expect(await seat.faults()).toBe('');
    } finally {
      for (const [index, seat] of everyone.entries())
        await seat.leavePicture(`${name}-${index + 1}`).catch((error) => console.log(`No picture: ${error}`));
      await Promise.allSettled([server.wipe(), ...everyone.map(({ driver }) => driver.close())]);
    }
  });
}
