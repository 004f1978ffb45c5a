import { spawn } from 'node:child_process';
import { ServerClient } from '../../src/sync/server-client.js';
import { FakeClock } from '../../src/sync/testing/fake-clock.js';

/** Runs `tableside serve` from the source, in a process of its own. */
export async function startServer(flags, nodeFlags = []) {
  const args = [
    ...nodeFlags,
    '--import',
    'tsx',
    'sync-server/main.ts',
    'serve',
    '--port',
    '0',
    '--host',
    '127.0.0.1',
    '--log-level',
    'error',
    ...flags,
  ];
  const env = { XDG_STATE_HOME: process.env.XDG_STATE_HOME };
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const url = await new Promise((resolve, reject) => {
    child.stdout.on(
      'data',
      (text) => /running at (\S+)/.test(text) && resolve(/running at (\S+)/.exec(text)[1]),
    );
    child.once('exit', (code) => reject(new Error(`The server ended with code ${code}.`)));
  });
  const send = async ({ method, path, token, body }) => {
    const headers = { 'content-type': 'application/json', authorization: `Bearer ${token}` };
    const reply = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
    return { status: reply.status, text: await reply.text() };
  };
  return { child, send, client: new ServerClient({ send }, new FakeClock()) };
}
