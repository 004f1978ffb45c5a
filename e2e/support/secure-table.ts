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
  const isCached = () =>
    player.page.evaluate(async () => {
      if (!navigator.serviceWorker.controller) return false;
      const { assetGroups } = await (await fetch('ngsw.json')).json();
      const hits = await Promise.all(
        assetGroups[0].urls.map((url) => caches.match(url, { ignoreVary: true })),
      );
      const state = await (await fetch('ngsw/state')).text();
      return hits.every(Boolean) && /NORMAL[^]*Latest manifest hash: [0-9a-f]{40}/.test(state);
    });
  await expect.poll(isCached).toBe(true);
  await stopHosts();
  await player.page.reload();
  await expect(player.sheet.skills).toHaveText(['Dodge 4D']);
  await expect(player.status).toHaveText('Offline');
}
