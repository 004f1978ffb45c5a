import { Backups } from '../../src/app/data/campaigns/backups.js';
import { Sharing } from '../../src/app/data/campaigns/sharing.js';
import { renameCampaign } from '../../src/domain/campaign/roster/campaign-commands.js';
import { removeDevice, removeMember } from '../../src/domain/campaign/roster/member-commands.js';
import { createCharacter } from '../../src/domain/campaign/sheet/character-commands.js';
import { findInviteLink } from '../../src/sync/invite-code.js';
import { giveSeatBack, join, joiningOn } from './access.js';
import { publicRoll } from './actions.js';
import { requireThat } from './checks.js';
import { Device } from './device.js';

const setOnline = (isOnline, ...devices) => devices.forEach((device) => (device.isOnline = isOnline));
const isSyncing = ({ session }) => session.sync.status().state === 'online';
const wipe = ({ server }) => server.restart(new Map());
const backupsOn = ({ tabs: [tab] }) =>
  new Backups(tab.db, { open: async () => tab.session }, tab.environment);

/** Scenarios that lose a server's data or a GM's device. The usual checks run after each. */
export const HEALING = {
  async 'healing through a linking device'(world) {
    const [tablet, laptop, ann, , second] = world.devices;
    setOnline(false, tablet, laptop);
    await join(second, (await new Sharing(ann.session).linkToSeat(ann.seat.member)).value);
    await world.play([ann, second]);
    wipe(world);
    for (const { name, session } of [tablet, ann]) {
      await session.sync.refresh();
      requireThat(session.sync.location() !== 'server', `${name} says that a wiped server has the campaign.`);
    }
    setOnline(true, tablet, laptop);
    await world.play();
    requireThat(isSyncing(second), 'The linked device did not heal.');
  },

  async 'healing by a GM who missed a removal'(world) {
    const [tablet, laptop, , , cy] = world.devices;
    await join(cy, world.invite);
    await world.settle();
    setOnline(false, tablet);
    await laptop.run(
      world.scheduler.chance(0.5) ? removeMember(cy.seat.member) : removeDevice(cy.session.me().device),
    );
    await world.settle();
    setOnline(false, laptop);
    wipe(world);
    setOnline(true, tablet);
    await world.settle();
    const [{ id }] = (await tablet.run(publicRoll('after'))).changes;
    await cy.session.sync.retry();
    await world.settle();
    requireThat(
      ![...cy.heard].join().includes(id),
      'A removed player read a new roll after the server was healed.',
    );
    setOnline(true, laptop);
  },

  async 'healing from a backup and a recovery code'(world) {
    const [tablet, laptop, ann, bo] = world.devices;
    const code = (await new Sharing(tablet.session).makeRecoveryCode()).value;
    requireThat(!findInviteLink(code.slice(0, -3)), 'A recovery code that was cut short is taken.');
    await world.play([tablet, laptop, ann, bo]);
    const file = (await backupsOn(tablet).write(tablet.session, 'backup')).value;
    for (const { tabs } of [tablet, laptop]) tabs.forEach((tab) => tab.close());
    const [{ entity: newer }] = (await ann.run(createCharacter('Newer'))).changes;
    await world.play([ann, bo]);
    wipe(world);

    const fresh = new Device(world, 'new tablet', 'gm');
    world.devices = [fresh, ann, bo];
    await restore(fresh, file);
    const [joining, link] = [joiningOn(fresh), findInviteLink(code)];
    requireThat(await joining.canHealWith(link), 'The recovery code cannot heal the server.');
    await joining.heal(link, fresh.session);
    await world.play();
    const hasNewerWork = fresh.session.state().view('character', newer)?.value;
    requireThat(hasNewerWork && world.devices.every(isSyncing), 'The recovery code did not heal the table.');
  },

  async 'return of a removed GM device'(world) {
    const [tablet, laptop, ann] = world.devices;
    world.devices = world.devices.slice(0, -1);
    setOnline(false, laptop);
    await tablet.run(removeDevice(laptop.session.me().device));
    for (const command of [renameCampaign('Found'), removeMember(ann.seat.member)])
      for (const { id } of (await laptop.run(command)).changes) world.setAside.add(id);
    await world.settle();
    setOnline(true, laptop);
    await world.settle();
    requireThat(!laptop.session.isGm(), 'A removed device keeps the GM’s controls.');
    await giveSeatBack(tablet, laptop);
    await world.play();
    requireThat(laptop.session.isGm(), 'A device that was linked again is no GM.');
    requireThat(
      !world.changes.some(({ id }) => world.setAside.has(id)),
      'What was tapped on a removed device took effect.',
    );
  },
};

async function restore(device, file) {
  const backups = backupsOn(device);
  await backups.restore(file, (await backups.check(file, () => undefined)).value, () => undefined);
  await device.restart();
}
