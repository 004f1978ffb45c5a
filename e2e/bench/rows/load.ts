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
import { ms, percentile, report, sampleInterleaved, sleep, times, whole } from '../figures.js';
import { CampaignSeeder } from '../seed-campaign.js';

const CAMPAIGNS = 200;
const SEATS = 5;
const ROUNDS = 3;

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
  return { delays: delays(), lost: lost() };
}

const sum = (values) => values.reduce((total, value) => total + value, 0);
const psField = (field, { pid }) => String(execFileSync('ps', ['-o', `${field}=`, '-p', `${pid}`]));
const megabytesOf = (server) => (1024 * Number(psField('rss', server))) / 1e6;
const secondsOf = (server) =>
  psField('time', server)
    .split(':')
    .reduce((total, part) => 60 * total + Number(part), 0);

async function measure(servers) {
  const deliveries = new Map();
  const players = await seatEveryone(servers, deliveries);
  // A few rolls come first, so that every socket is open before the load begins.
  await play(players, deliveries, 2, 5);
  const sizes = [];
  const sampleMemory = () => sizes.push(Math.max(...servers.map(megabytesOf)));
  sampleMemory();
  const memoryTimer = setInterval(sampleMemory, 5000);
  const busy = () => sum(servers.map(secondsOf));
  const before = busy();
  const { delays, lost } = await play(players, deliveries, 100, 60);
  const cost = (1000 * (busy() - before)) / deliveries.size;
  clearInterval(memoryTimer);
  for (const { loop } of players) loop.stop();
  for (const server of servers) await server.wipe();
  return { delays, lost, cost, size: Math.max(...sizes) };
}

function pooled(runs) {
  const p95 = percentile(
    runs.flatMap(({ delays }) => delays),
    95,
  );
  const lost = sum(runs.map((run) => run.lost));
  const cost = sum(runs.map((run) => run.cost)) / runs.length;
  const size = Math.max(...runs.map((run) => run.size));
  const figure = `p95 ${ms(p95)}, ${lost} lost, ${whole(size)} MB, ${cost.toFixed(1)} ms of CPU a roll`;
  return { p95, lost, cost, figure };
}

/** Runs the same row in a built checkout of the last release, with that release's devices and server. */
function costInRelease(folder) {
  const args = ['--import', 'tsx', 'e2e/bench/main.ts', 'load'];
  return Number(
    /([\d.]+) ms of CPU a roll/.exec(String(execFileSync(process.execPath, args, { cwd: folder })))[1],
  );
}

async function onPostgres(setup) {
  const database = new Postgres();
  try {
    await database.start();
    const flags = ['--database-url', await database.newDatabase()];
    return await measure([await setup.newServer(...flags), await setup.newServer(...flags)]);
  } finally {
    await database.remove();
  }
}

const WORK = '1,000 devices, 100 rolls a second';

export async function load(setup) {
  const { RELEASED } = process.env;
  const [sqliteRuns, releasedCosts, postgresRuns] = await sampleInterleaved(ROUNDS, [
    async () => measure([await setup.newServer()]),
    () => (RELEASED ? costInRelease(RELEASED) : []),
    () => (findPostgres() ? onPostgres(setup) : []),
  ]);
  const sqlite = pooled(sqliteRuns);
  const released = sum(releasedCosts) / ROUNDS;
  if (RELEASED)
    report(
      `${WORK}, SQLite`,
      `${sqlite.figure}, ${times(sqlite.cost / released)}`,
      `${released.toFixed(1)} ms of CPU a roll in the last release`,
      '0.5×',
      sqlite.lost === 0 && sqlite.cost <= released / 2,
    );
  else report(`${WORK}, SQLite`, sqlite.figure, 'Set RELEASED to compare');

  if (postgresRuns.length === 0) return console.log('PostgreSQL is not installed, so its row is left out.');
  const { p95, lost, figure } = pooled(postgresRuns);
  report(
    `${WORK}, two instances on PostgreSQL`,
    `${figure}, ${times(p95 / sqlite.p95)}`,
    `p95 ${ms(sqlite.p95)} on SQLite`,
    '3×',
    lost === 0 && p95 <= 3 * sqlite.p95,
  );
}
