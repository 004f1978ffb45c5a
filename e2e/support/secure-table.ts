import { launchOptions } from '../playwright.config.js';
import type { Device } from './device.js';
import { expect } from './fixtures.js';

/** Uses a browser flag, since a context's `ignoreHTTPSErrors` does not apply to its service worker. */
export const TRUSTING_TEST_CERTIFICATES = {
  launchOptions: { ...launchOptions, args: [...launchOptions.args, '--ignore-certificate-errors'] },
};

/** A player joins and rolls, and the GM's device gets the roll through a socket hint. */
export async function playTogether(gm: Device, player: Device, invite: string) {
  await player.join(invite, 'Ann');
  await player.sheet.createCharacter('Mirel');
  await player.sheet.addSkill('Dodge', '4D');
  const total = await player.sheet.roll('Dodge');
  await expect.poll(() => gm.log()).toEqual([expect.stringMatching(`^Mirel Dodge .*${total}$`)]);
  await expect.poll(() => gm.traffic()).toContain('socket:pull');
}

/** Call after `playTogether`. Stops the hosts, and checks that the player's app reloads offline. */
export async function startOffline(player: Device, stopHosts: () => unknown) {
  await player.readyForOffline();
  await stopHosts();
  await player.page.reload();
  await expect(player.sheet.skills).toHaveText(['Dodge 4D']);
  await expect(player.status).toHaveText('Offline');
}
