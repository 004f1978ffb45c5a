import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { WebSocket } from 'ws';
import { writeInviteLink } from '../../src/sync/invite-code.js';
import { ServerClient } from '../../src/sync/server-client.js';
import { MAX_PUSH_CHANGES } from '../../src/sync/wire.js';

export const clock = {
  after(milliseconds, run) {
    const timer = setTimeout(run, milliseconds);
    return () => clearTimeout(timer);
  },
};

/** One device's transport. Uses `node:http`, as `fetch` takes three times the CPU, shared with the server. */
export function transportTo(server) {
  const agent = new Agent({ keepAlive: true, timeout: 60_000 });
  return {
    send: ({ method, path, token, body }) =>
      new Promise((resolve, reject) => {
        const headers = { 'content-type': 'application/json', authorization: `Bearer ${token}` };
        request(server + path, { method, headers, agent }, (reply) =>
          text(reply).then((all) => resolve({ status: reply.statusCode, text: all }), reject),
        )
          .on('error', reject)
          .end(typeof body === 'string' ? body : JSON.stringify(body));
      }),
    open(path, hello, handlers) {
      const socket = new WebSocket(server.replace(/^http/, 'ws') + path)
        .on('open', () => socket.send(hello))
        .on('message', (data) => handlers.message(String(data)))
        .on('close', handlers.closed)
        .on('error', () => undefined);
      return () => socket.removeAllListeners('close').removeAllListeners('message').terminate();
    },
  };
}

export const connect = (server) => new ServerClient(transportTo(server), clock);

export function batchesOf(changes) {
  return Array.from({ length: Math.ceil(changes.length / MAX_PUSH_CHANGES) }, (_, index) =>
    changes.slice(index * MAX_PUSH_CHANGES, (index + 1) * MAX_PUSH_CHANGES),
  );
}

export function expectStored(answers) {
  const other = answers.find(({ status }) => status !== 'stored');
  if (other) throw new Error(`The server did not store a change: ${JSON.stringify(other)}`);
}

/** Creates the seeder's campaign on the server, and pushes all its changes. */
export async function share(seeder, server) {
  const client = connect(server);
  await client.create(seeder, { ownerKey: seeder.ownerKey, changes: seeder.changes.slice(0, 3) });
  for (const batch of batchesOf(seeder.changes)) expectStored((await client.push(seeder, batch)).answers);
  return seeder;
}

/** A link for one more device on the seeder's seat. */
export async function linkTo(seeder, server) {
  const secret = await connect(server).link(seeder, seeder.actor.id);
  return writeInviteLink({ server, campaign: seeder.campaign, secret });
}
