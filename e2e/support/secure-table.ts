import { launchOptions } from '../playwright.config.js';
import type { Device } from './device.js';
import { expect } from './fixtures.js';

/** A context's own way to ignore a certificate does not reach its service worker. */
export const TRUSTING_TEST_CERTIFICATES = {
  launchOptions: { ...launchOptions, args: [...launchOptions.args, '--ignore-certificate-errors'] },
};

/** A player joins and rolls, and the GM hears of it on the socket. */
export async function playTogether(gm: Device, player: Device, invite: string) {
  await player.join(invite, 'Ann');
  await player.sheet.createCharacter('Mirel');
  await player.sheet.addSkill('Dodge', '4D');
  const total = await player.sheet.roll('Dodge');
  await expect.poll(() => gm.log()).toEqual([expect.stringMatching(`^Mirel Dodge .*${total}$`)]);
  await expect.poll(() => gm.traffic()).toContain('socket:pull');
}

/** After `playTogether`: the player's app starts at a deep address with nothing to reach. */
export async function startOffline(player: Device, stopHosts: () => unknown) {
  await player.readyForOffline();
  await stopHosts();
  await player.page.reload();
  await expect(player.sheet.skills).toHaveText(['Dodge 4D']);
  await expect(player.status).toHaveText('Offline');
}
