import { execFileSync } from 'node:child_process';
import { nanoid } from 'nanoid';
import { findPostgres } from '../../../.scripts/postgres.js';
import { invitePlayers } from '../../../src/domain/campaign/roster/invite-commands.js';
import { writeInviteCode } from '../../../src/sync/invite-code.js';
import { SyncLoop } from '../../../src/sync/sync-loop.js';
import { MemoryStore } from '../../../src/sync/testing/memory-store.js';
import { Postgres } from '../../../sync-server/testing/postgres.js';
import { rolling } from '../../../sync-server/testing/test-table.js';
import { clock, connect, share } from '../connection.js';
import { ms, percentile, report, sleep, whole } from '../figures.js';
import { CampaignSeeder } from '../seed-campaign.js';

const CAMPAIGNS = 200;
const SEATS = 5;

/** Runs the app's own sync loop, and notes when each roll of another device has been stored. */
class Player extends MemoryStore {
  readonly loop;

  constructor(
    readonly seeder,
    member,
    token,
    server,
    deliveries,
  ) {
    super(seeder.campaign, { id: member, role: 'player' });
    const { confirm } = this;
    this.confirm = async (changes) => {
      const news = changes.filter(({ id }) => !this.changes.has(id));
      await confirm(changes);
      for (const { id } of news) deliveries.get(id)?.arrivals.push(performance.now());
    };
    const membership = { campaign: seeder.campaign, member, token, role: () => 'player' };
    this.loop = new SyncLoop({
      membership,
      store: this,
      server,
      clock,
      explainStoreFailure: (error) => ({ code: 'storage', message: String(error) }),
      report: () => undefined,
    });
  }
}

async function seatEveryone(servers, deliveries) {
  const players = [];
  while (players.length < CAMPAIGNS * SEATS) {
    const [seeder, secret] = [new CampaignSeeder(), nanoid()];
    seeder.run((context) => invitePlayers(secret)({ ...context, now: Date.now() }));
    await share(seeder, servers[0].url);
    for (let seat = 0; seat < SEATS; seat++) {
      const [client, token] = [connect(servers[players.length % servers.length].url), nanoid()];
      const code = writeInviteCode({ campaign: seeder.campaign, secret });
      const { member } = await client.join({ code, name: `Player ${seat}` }, token);
      players.push(new Player(seeder, member, token, client, deliveries));
      await players.at(-1).loop.syncNow();
    }
  }
  return players;
}

/** An open-loop load: rolls go out on schedule however slow the replies, and are timed from when due. */
async function play(players, deliveries, perSecond, seconds) {
  const plan = Array.from({ length: perSecond * seconds }, () => {
    const player = players[Math.floor(Math.random() * players.length)];
    return { player, change: player.seeder.run(rolling('Perception'), player.actor)[0] };
  });
  deliveries.clear();
  const start = performance.now();
  for (const [index, { player, change }] of plan.entries()) {
    const due = start + (1000 * index) / perSecond;
    if (due > performance.now()) await sleep(due - performance.now());
    deliveries.set(change.id, { due: Math.min(due, performance.now()), arrivals: [] });
    player.changes.set(change.id, change);
    void player.loop.syncNow();
  }
  const delays = () =>
    [...deliveries.values()].flatMap(({ due, arrivals }) => arrivals.map((time) => time - due));
  const lost = () => plan.length * (SEATS - 1) - delays().length;
  for (let wait = 0; wait < 300 && lost() > 0; wait++) await sleep(100);
  return { p95: percentile(delays(), 95), lost: lost() };
}

const psField = (field, { pid }) => String(execFileSync('ps', ['-o', `${field}=`, '-p', `${pid}`]));
const megabytesOf = (server) => (1024 * Number(psField('rss', server))) / 1e6;
const secondsOf = (server) =>
  psField('time', server)
    .split(':')
    .reduce((sum, part) => 60 * sum + Number(part), 0);

async function measure(work, servers) {
  const deliveries = new Map();
  const players = await seatEveryone(servers, deliveries);
  const idle = await play(players, deliveries, 2, 20);
  const sizes = [];
  const sampleMemory = () => sizes.push(Math.max(...servers.map(megabytesOf)));
  sampleMemory();
  const memoryTimer = setInterval(sampleMemory, 5000);
  const busy = () => servers.reduce((sum, server) => sum + secondsOf(server), 0);
  const before = busy();
  const { p95, lost } = await play(players, deliveries, 100, 60);
  const cost = (1000 * (busy() - before)) / deliveries.size;
  clearInterval(memoryTimer);
  for (const { loop } of players) loop.stop();
  for (const server of servers) await server.wipe();
  const size = Math.max(...sizes);
  report(
    `1,000 devices, 100 rolls a second, ${work}`,
    `p95 ${ms(p95)}, ${lost} lost, ${whole(size)} MB, ${cost.toFixed(1)} ms of CPU a roll`,
    `p95 ${ms(idle.p95)} and ${whole(sizes[0])} MB at 2 rolls a second`,
    '100 ms, none lost, 300 MB',
    p95 < 100 && lost === 0 && size < 300,
  );
}

export async function load(setup) {
  await measure('SQLite', [await setup.newServer()]);
}

export async function postgres(setup) {
  if (!findPostgres()) return console.log('PostgreSQL is not installed, so its row is left out.');
  const database = new Postgres();
  setup.atTheEnd(() => database.remove());
  await database.start();
  const flags = ['--database-url', await database.newDatabase()];
  const servers = [await setup.newServer(...flags), await setup.newServer(...flags)];
  await measure('two instances on PostgreSQL', servers);
}
