import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';

/** For a program that cannot choose a port and tell which. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export async function startProgram(name: string, args: string[], env: Record<string, string> = {}) {
  const child = spawn(name, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'ignore'] });
  await once(child, 'spawn').catch((cause) => {
    throw new Error(`This check needs ${name} on the PATH.`, { cause });
  });
  const ended = once(child, 'exit');
  return {
    stdout: child.stdout.resume(),
    async stop() {
      child.kill();
      await ended;
    },
  };
}
