import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, PHONE, TABLET, test } from '../support/fixtures.js';
import { playTogether, startOffline, TRUSTING_TEST_CERTIFICATES } from '../support/secure-table.js';
import { ROOT } from '../support/server.js';
import { freePort, startProgram } from './programs.js';

test.use(TRUSTING_TEST_CERTIFICATES);

/** Keeps Caddy to loopback, and to a certificate of its own that nothing else comes to trust. */
const CADDYFILE = `{
  admin off
  local_certs
  skip_install_trust
  auto_https disable_redirects
  default_bind 127.0.0.1
}
import ${join(ROOT, 'deploy/Caddyfile')}
`;

test('behind Caddy a table plays, and the server knows each client’s address', async ({
  otherServer: server,
  newDevice,
}) => {
  server.flags = ['--trust-proxy', '127.0.0.1', '--log-level', 'info'];
  await server.start();
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'tableside-')), await freePort()];
  writeFileSync(join(folder, 'Caddyfile'), CADDYFILE);
  const caddy = await startProgram('caddy', ['run', '--config', join(folder, 'Caddyfile')], {
    DOMAIN: `table.test:${port}`,
    UPSTREAM: new URL(server.url).host,
    XDG_DATA_HOME: folder,
    XDG_CONFIG_HOME: folder,
  });
  try {
    const askAsAnother = async () => {
      const request = get(`https://127.0.0.1:${port}/healthz`, {
        localAddress: '127.0.0.2',
        servername: 'table.test',
        rejectUnauthorized: false,
        headers: { host: `table.test:${port}`, 'x-forwarded-for': '198.51.100.9' },
      });
      return (await once(request, 'response'))[0].resume().statusCode;
    };
    await expect.poll(() => askAsAnother().catch(String)).toBe(200);
    await expect.poll(() => server.log).toContain('"remoteAddress":"127.0.0.2"');
    expect(server.log).not.toContain('198.51.100.9');

    const [gm, ann] = [await newDevice(TABLET), await newDevice(PHONE)];
    await gm.createCampaign(`https://table.test:${port}/`, 'Proxied', 'D6');
    const invite = await gm.share(server.key);
    await playTogether(gm, ann, invite);
    const tokens = [...(await gm.storedText()).matchAll(/"token":"([\w-]+)"/g)].map(([, token]) => token);
    expect(tokens.length).toBeGreaterThan(0);
    for (const secret of [...tokens, invite.split('.').at(-1)]) expect(server.log).not.toContain(secret);
    // Caddy stays, and answers with its own error page.
    await startOffline(ann, () => server.kill());
  } finally {
    await caddy.stop();
    rmSync(folder, { recursive: true, force: true });
  }
});
