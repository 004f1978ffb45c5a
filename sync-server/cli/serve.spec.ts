import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { get as getSecurely } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import WebSocket from 'ws';
import { SYNC_PATH } from '../../src/sync/wire.js';
import { writeSelfSigned } from '../testing/self-signed.js';
import { backUp } from './backup.js';
import { buildCommandLine } from './command-line.js';
import { recover } from './recover.js';
import { serve } from './serve.js';
import { startupMessage } from './startup-message.js';

describe('serve', () => {
  let folder, options, server;
  const get = (path, accept = '*/*') =>
    fetch(server.url + path, { headers: { accept, 'accept-encoding': 'br' } });

  beforeEach(async () => {
    folder = mkdtempSync(join(tmpdir(), 'tableside-'));
    options = { port: 0, host: '127.0.0.1', data: join(folder, 'new/data'), appFiles: join(folder, 'app') };
    mkdirSync(options.appFiles);
    writeFileSync(join(options.appFiles, 'index.html'), 'the app');
    writeFileSync(join(options.appFiles, 'main-ABCD1234.js.br'), brotliCompressSync('the script'));
    server = await serve(options);
  });

  afterEach(async () => {
    await server.close();
    rmSync(folder, { recursive: true });
  });

  describe('with no key from its host', () => {
    const start = (headers = {}, serverKey?) =>
      new Promise((resolve) => {
        const asking = request(`${server.url}api/v1/campaigns`, {
          method: 'POST',
          headers: { 'content-type': 'application/json', ...headers },
        });
        asking.on('response', (reply) => resolve(reply.resume().statusCode));
        asking.end(JSON.stringify({ name: 'Campaign', ruleset: 'd6', gmName: 'GM', serverKey }));
      });
    const restart = async (more = {}) => {
      await server.close();
      server = await serve({ ...options, stateFolder: join(folder, 'state'), ...more });
    };

    it('lets this computer start a campaign, and anyone else only with the key that it made', async () => {
      const elsewhere = [
        { host: 'table.example' },
        { 'x-forwarded-for': '203.0.113.9' },
        { forwarded: 'for=203.0.113.9' },
        { origin: 'https://stranger.example' },
      ];
      expect(await start()).toBe(201);
      for (const typed of [server.madeKey.toUpperCase(), ` http://table.example/#key=${server.madeKey}`])
        expect(await start(elsewhere[0], typed)).toBe(201);
      for (const headers of elsewhere)
        expect([
          await start(headers),
          await start(headers, 'guess'),
          await start(headers, server.madeKey),
        ]).toEqual([403, 403, 201]);
    });

    it('takes no request for a local one behind a proxy, nor once its host has chosen a key', async () => {
      await restart({ trustProxy: '127.0.0.1' });
      expect([await start(), await start({}, server.madeKey)]).toEqual([403, 201]);
      await restart({ serverKey: 'chosen' });
      expect([server.madeKey, await start(), await start({}, 'chosen')]).toEqual([undefined, 403, 201]);
    });

    it('keeps its key when its data is lost, and still has one where it can keep none', async () => {
      await restart();
      const { madeKey } = server;
      await restart({ data: join(folder, 'empty') });
      expect([server.madeKey, statSync(join(folder, 'state/server-key')).mode & 0o777]).toEqual([
        madeKey,
        0o600,
      ]);
      await restart({ stateFolder: join(options.appFiles, 'index.html') });
      expect(server.madeKey).toMatch(/^(\w{4}-){3}\w{4}$/);
      expect(server.madeKey).not.toBe(madeKey);
    });
  });

  it('answers the health check', async () => expect((await get('healthz')).status).toBe(200));

  it('opens the app at its own addresses, and nowhere else', async () => {
    for (const path of ['', 'join', 'campaign/abc/roll']) {
      const reply = await get(path, 'text/html');
      expect([reply.status, await reply.text(), reply.headers.get('cache-control')]).toEqual([
        200,
        'the app',
        'no-cache',
      ]);
    }
    expect((await get('missing.js')).status).toBe(404);
  });

  it('serves hashed files compressed, to be cached for good', async () => {
    const reply = await get('main-ABCD1234.js');
    expect([await reply.text(), reply.headers.get('content-encoding')]).toEqual(['the script', 'br']);
    expect(reply.headers.get('cache-control')).toContain('immutable');
  });

  it('sends a content security policy that works over plain http', async () => {
    const policy = (await get('')).headers.get('content-security-policy');
    expect(policy).toContain(`default-src 'self'`);
    expect(policy).not.toMatch(/upgrade-insecure-requests|unsafe-/);
  });

  it('names a database that it cannot use, without its password', async () => {
    const port = new URL(server.url).port;
    await server.close();
    await expectAsync(
      serve({ ...options, databaseUrl: `postgres://me:hunter2@127.0.0.1:${port}/games` }),
    ).toBeRejectedWithError(
      `Cannot use PostgreSQL at 127.0.0.1:${port}/games: connect ECONNREFUSED 127.0.0.1:${port}`,
    );
    await expectAsync(serve({ ...options, databaseUrl: 'mysql://games' })).toBeRejectedWithError(
      /looks like postgres:/,
    );
    server = await serve(options);
  });

  it('names a busy port and an unusable folder', async () => {
    await expectAsync(
      serve({ ...options, data: join(folder, 'other'), port: Number(new URL(server.url).port) }),
    ).toBeRejectedWithError(/the port is in use/);
    await expectAsync(
      serve({ ...options, data: join(options.appFiles, 'index.html') }),
    ).toBeRejectedWithError(/^Cannot use .*index.html.*Choose a folder with --data/);
    mkdirSync(join(folder, 'blocked/tableside.sqlite'), { recursive: true });
    await expectAsync(serve({ ...options, data: join(folder, 'blocked') })).toBeRejectedWithError(
      /may not write there/,
    );
  });

  // That a killed server leaves no lock is held by `itSurvivesBeingKilled`, which restarts on one folder.
  it('refuses a second server on its folder, and lets recover and backup in', async () => {
    const refusal = /^Cannot use .*another Tableside server is running on this folder/;
    await expectAsync(serve(options)).toBeRejectedWithError(refusal);
    expect(await recover(undefined, options)).toContain('no campaigns');
    expect(await backUp(join(folder, 'copy.sqlite'), options)).toContain('was copied');
    await expectAsync(serve(options)).toBeRejectedWithError(refusal);
  });

  it('frees its folder when it fails to start', async () => {
    const other = { ...options, data: join(folder, 'other') };
    mkdirSync(join(other.data, 'tableside.sqlite'), { recursive: true });
    await expectAsync(serve(other)).toBeRejectedWithError(/may not write there/);
    rmSync(join(other.data, 'tableside.sqlite'), { recursive: true });
    await expectAsync(serve({ ...other, port: Number(new URL(server.url).port) })).toBeRejectedWithError(
      /in use/,
    );
    await expectAsync(restart(other)).toBeResolved();
  });

  async function restart(changes) {
    await server.close();
    server = await serve({ ...options, ...changes });
  }

  it('speaks https with a certificate, and tells when that has expired', async () => {
    const files = writeSelfSigned(folder, 'table.test');
    await restart(files);
    const request = getSecurely(`${server.url}healthz`, {
      ca: readFileSync(files.tlsCert),
      servername: 'table.test',
    });
    expect((await once(request, 'response'))[0].statusCode).toBe(200);
    expect(startupMessage(server, { place: '' })).not.toContain('expired');
    await restart(writeSelfSigned(folder, 'old.test', 2021));
    expect(startupMessage(server, { place: '' })).toContain('The certificate expired on 2021-01-01');
  });

  it('says what is wrong with a certificate or its key', async () => {
    const { tlsCert, tlsKey } = writeSelfSigned(folder, 'table.test');
    const mistakes = [
      [{ tlsCert }, /give both/],
      [{ tlsCert, tlsKey: join(folder, 'missing') }, /missing: there is no such file/],
      [{ tlsCert: tlsKey, tlsKey: tlsCert }, /\.key is no PEM certificate/],
      [{ tlsCert, tlsKey: tlsCert }, /\.crt is no PEM private key/],
      [{ tlsCert, tlsKey: writeSelfSigned(folder, 'other.test').tlsKey }, /is not the key of/],
    ];
    for (const [files, words] of mistakes)
      await expectAsync(serve({ ...options, ...files })).toBeRejectedWithError(words);
  });

  it('logs requests as JSON with the client’s address, and without secrets', async () => {
    const [lines, secret] = [[], 's'.repeat(21)];
    await restart({
      logLevel: 'info',
      logTo: { write: (line) => lines.push(line) },
      trustProxy: '127.0.0.1',
    });
    const code = `${'a'.repeat(32)}.${secret}`;
    await fetch(`${server.url}${SYNC_PATH}/join?token=${secret}`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${secret}`,
        'content-type': 'application/json',
        'x-forwarded-for': '198.51.100.9',
      },
      body: JSON.stringify({ code, name: 'Ann' }),
    });
    await get(`join%23${code}.${secret}`, 'text/html');
    await server.close();
    const entries = lines.map((line) => JSON.parse(line));
    expect(entries.flatMap(({ req }) => req ?? [])).toEqual([
      { method: 'POST', url: `/${SYNC_PATH}/join`, remoteAddress: '198.51.100.9' },
      { method: 'GET', url: `/join%23${'a'.repeat(32)}.….…`, remoteAddress: '127.0.0.1' },
    ]);
    expect(entries.at(-1)).toEqual(jasmine.objectContaining({ level: 'info', msg: 'Server stopped' }));
    expect(lines.join()).not.toContain(secret);
  });

  it('stops without waiting for a phone that is asleep', async () => {
    const socket = new WebSocket(`${server.url}${SYNC_PATH}/campaigns/${'a'.repeat(32)}/hints`);
    await once(socket, 'open');
    socket.pause();
    // With the clock stopped, no time-out can end the wait in the server's place.
    jasmine.clock().install();
    try {
      await expectAsync(server.close()).toBeResolved();
    } finally {
      jasmine.clock().uninstall();
      socket.terminate();
    }
  });
});

describe('the command line', () => {
  const { env } = process;
  afterEach(() => (process.env = env));

  async function flagsOf(args, variables = {}) {
    process.env = variables;
    const onServe = jasmine.createSpy();
    const program = buildCommandLine('1.0.0', { serve: onServe });
    program.commands[0].exitOverride().configureOutput({ writeErr: () => undefined });
    await program.parseAsync(['serve', ...args], { from: 'user' });
    return onServe.calls.argsFor(0)[0];
  }

  it('has defaults, which variables and then flags override', async () => {
    expect(await flagsOf([])).toEqual({
      port: 8080,
      host: '127.0.0.1',
      data: 'data',
      maxCampaignMb: 500,
      rateFactor: 1,
    });
    const variables = {
      PORT: '1',
      HOST: '::1',
      DATA_DIR: 'here',
      DATABASE_URL: 'postgres://db',
      SERVER_KEY: 'k',
    };
    expect(
      await flagsOf(['--port', '2', '--max-campaign-mb', '0.5', '--rate-factor', '3'], variables),
    ).toEqual({
      port: 2,
      host: '::1',
      data: 'here',
      databaseUrl: 'postgres://db',
      serverKey: 'k',
      maxCampaignMb: 0.5,
      rateFactor: 3,
    });
  });

  it('listens on every network with --lan, unless a host is given', async () => {
    expect((await flagsOf(['--lan'])).host).toBe('0.0.0.0');
    expect((await flagsOf(['--lan', '--host', '10.0.0.2'])).host).toBe('10.0.0.2');
  });

  it('refuses a limit that is no number above 0', async () => {
    for (const limit of ['0', 'many'])
      await expectAsync(flagsOf(['--rate-factor', limit])).toBeRejectedWithError(/above 0/);
  });

  it('takes addresses and ranges as proxies, and refuses a count', async () => {
    for (const proxies of ['127.0.0.1', '10.0.0.0/8, ::1', 'uniquelocal', ''])
      expect((await flagsOf([], { TRUST_PROXY: proxies })).trustProxy).toBe(proxies);
    for (const proxies of ['1', 'true', '127.0.0.1,2', '1/8', 'proxy.example'])
      await expectAsync(flagsOf(['--trust-proxy', proxies])).toBeRejectedWithError(/not a count/);
    await expectAsync(flagsOf([], { TRUST_PROXY: '1' })).toBeRejectedWithError(/not a count/);
  });

  it('refuses what is no port', async () => {
    for (const port of ['http', '70000', '-1'])
      await expectAsync(flagsOf(['--port', port])).toBeRejectedWithError(/A port is a whole number/);
  });
});
