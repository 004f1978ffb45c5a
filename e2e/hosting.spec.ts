import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeSelfSigned } from '../sync-server/testing/self-signed.js';
import { expect, PHONE, TABLET, test } from './support/fixtures.js';
import { inspect, LOOKS } from './support/inspect.js';
import { playTogether, startOffline, TRUSTING_TEST_CERTIFICATES } from './support/secure-table.js';
import { ROOT, type Server } from './support/server.js';
import { hostFiles } from './support/static-host.js';

test.use(TRUSTING_TEST_CERTIFICATES);

let folder: string;
test.beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'tableside-'))));
test.afterEach(() => rmSync(folder, { recursive: true, force: true }));

const byName = ({ url }: Server) => url.replace('127.0.0.1', 'table.test');

async function startSecurely(server: Server) {
  const files = writeSelfSigned(folder, 'table.test');
  server.flags = ['--tls-cert', files.tlsCert, '--tls-key', files.tlsKey];
  await server.start();
  return files;
}

function exportApp(path: string, ...flags: string[]) {
  const main = join(ROOT, 'dist/node/sync-server/main.js');
  execFileSync(process.execPath, [main, 'export-app', join(folder, 'site', path), ...flags]);
}

test('an invite to localhost warns, and its way out leads phones to guest mode', async ({
  server,
  newDevice,
}) => {
  const [gm, ann] = [await newDevice(TABLET), await newDevice(LOOKS['narrow-light'])];
  // The browser lists only the first 250 requests unless it is told otherwise.
  await ann.page.addInitScript(() => performance.setResourceTimingBufferSize(2000));
  await gm.createCampaign(server.url, 'At home', 'D6');
  await gm.share();
  const warning = gm.page.getByText('This link works only on this computer.');
  await expect(warning).toBeVisible();
  await expect(gm.page.getByText('Guest mode')).toHaveCount(0);
  await inspect(gm, 'invite-to-localhost');

  await gm.tap('Move to another server');
  await gm.dialog.getByLabel('Server address').fill(byName(server));
  await gm.confirm('Share there');
  await expect(warning).toHaveCount(0);
  await expect(gm.status).toHaveText('Synced');
  await playTogether(gm, ann, await gm.page.getByRole('textbox', { name: 'Invite link' }).inputValue());
  await expect(ann.page.getByRole('note')).toHaveText('Guest mode · no install, no offline start');
  await inspect(ann, 'guest-mode');
  await ann.goTo('Table');
  await ann.tap('What guest mode lacks');
  await expect(ann.dialog).toContainText('cannot be installed');
  await inspect(ann, 'guest-mode-explained');

  await test.step('without the server, an open page still shows a screen that is new to it', async () => {
    const isFetched = () =>
      ann.page.evaluate(async () => {
        const { assetGroups } = await (await fetch('ngsw.json')).json();
        const last = new URL(assetGroups[0].urls.at(-1), location.href);
        return performance.getEntriesByName(last.href).length > 0;
      });
    await expect.poll(isFetched).toBe(true);
    await server.kill();
    await ann.confirm('Close');
    await ann.goTo('Fight');
  });
});

test('with a certificate, a table plays over https and starts offline', async ({
  otherServer,
  newDevice,
}) => {
  await startSecurely(otherServer);
  const [gm, ann] = [await newDevice(TABLET), await newDevice(PHONE)];
  await gm.createCampaign(`${byName(otherServer)}#key=${otherServer.key}`, 'Sealed', 'D6');
  await playTogether(gm, ann, await gm.share());
  await expect(ann.page.getByText('Guest mode')).toHaveCount(0);
  await startOffline(ann, () => otherServer.kill());
});

test('from a folder of a bare static host, the app syncs with another origin', async ({
  otherServer,
  newDevice,
}) => {
  const tls = await startSecurely(otherServer);
  exportApp('games/dice', '--server', byName(otherServer));
  const host = await hostFiles(join(folder, 'site'), tls);
  try {
    const home = `${host.url}games/dice/`;
    const [gm, ann] = [await newDevice(TABLET), await newDevice(PHONE)];
    await gm.createCampaign(home, 'Apart', 'D6');
    const invite = await gm.share(otherServer.key);
    expect(invite.replace(/#.*@/, '#code@')).toBe(`${home}join#code@${byName(otherServer)}`);
    await playTogether(gm, ann, invite);

    const devtools = await ann.page.context().newCDPSession(ann.page);
    const { manifest } = await devtools.send('Page.getAppManifest');
    expect([manifest.startUrl, manifest.scope]).toEqual([home, home]);
    await startOffline(ann, async () => [host.stop(), await otherServer.kill()]);
    await ann.page.goto(home);
    await expect(ann.page.getByRole('link', { name: /^Apart/ })).toBeVisible();
  } finally {
    host.stop();
  }
});

test('a static app that knows no server asks for one, and its 404 page opens deep links', async ({
  otherServer,
  newDevice,
}) => {
  const tls = await startSecurely(otherServer);
  exportApp('dice');
  const host = await hostFiles(join(folder, 'site'), tls, join(folder, 'site/dice/404.html'));
  try {
    const [gm, ann] = [await newDevice({ ...TABLET, serviceWorkers: 'block' }), await newDevice(PHONE)];
    await gm.createCampaign(`${host.url}dice`, 'Asked', 'D6');
    await gm.goTo('Table');
    await gm.page.reload();
    await gm.tap('Share campaign');
    await gm.dialog.getByLabel('Server address').fill(new URL(byName(otherServer)).host);
    await gm.tap('Share there');
    await gm.dialog.getByLabel('Server key').fill(otherServer.key);
    await gm.confirm('Share there');
    await expect(gm.status).toHaveText('Synced');
    await ann.page.goto(await gm.page.getByRole('textbox', { name: 'Invite link' }).inputValue());
    await expect(ann.page.getByRole('heading', { name: 'Asked' })).toBeVisible();
    await expect(ann.page.getByText(`Shared on ${new URL(byName(otherServer)).host}`)).toBeVisible();
  } finally {
    host.stop();
  }
});
