import { tmpdir } from 'node:os';
import { foundCampaign } from '../../src/domain/campaign/roster/campaign-commands.js';
import { campaignIdOf, deviceIdOf } from '../../src/domain/campaign/roster/ids.js';
import { invitePlayers } from '../../src/domain/campaign/roster/invite-commands.js';
import { logRoll } from '../../src/domain/campaign/workflows/log-roll.js';
import { parseDice } from '../../src/domain/rulesets/define.js';
import { rollWith } from '../../src/domain/rulesets/roll.js';
import { Exchange } from '../../src/sync/exchange.js';
import { ServerClient } from '../../src/sync/server-client.js';
import { FakeClock } from '../../src/sync/testing/fake-clock.js';
import { MemoryStore } from '../../src/sync/testing/memory-store.js';
import { buildHttpApp } from '../app.js';
import { openSqliteStore } from '../store/sqlite-store.js';
import { SyncService } from '../sync/sync-service.js';

export const secret = (word) => word.padEnd(24, '_');
export const OWNER_KEY = secret('owner');
export const CAMPAIGN = campaignIdOf(OWNER_KEY);
export const codeOf = (word) => `${CAMPAIGN}.${secret(word)}`;
export const INVITE = codeOf('invite');

export function rolling(label, visibility = 'public') {
  const definition = parseDice(`d6 # ${label}`).value;
  return logRoll(
    { definition, visibility },
    rollWith(definition, () => 4),
  );
}

class TestDevice extends MemoryStore {
  /** Every request and reply, as text. */
  traffic = '';
  /** Wraps each request. Tests replace it to drop, repeat or alter messages. */
  carry = (_request, deliver) => deliver();

  constructor(table, actor, token, ownerKey) {
    super(CAMPAIGN, { ...actor, device: deviceIdOf(token) });
    this.membership = { campaign: CAMPAIGN, member: actor.id, token, ownerKey, role: () => this.actor.role };
    this.client = table.client(async (request, deliver) => {
      const reply = await this.carry(request, deliver);
      this.traffic += JSON.stringify(request) + reply.text;
      return reply;
    });
    this.restart();
  }

  /** Simulates an app restart, which loses the exchange's in-memory state. */
  restart() {
    this.exchange = new Exchange(this.membership, this, this.client);
  }

  run(...args) {
    this.exchange.noteWrite();
    return super.run(...args);
  }

  sync() {
    return this.exchange.run();
  }

  async codeForSeat(member) {
    return `${CAMPAIGN}.${await this.client.link(this.membership, member)}`;
  }

  get labels() {
    return this.foldable()
      .flatMap(({ payload }) => payload.definition?.label ?? [])
      .sort();
  }
}

/** The real routes on a real SQLite database, and devices that run the real exchange against them. */
export class TestTable {
  now = 2000;

  settings = {};

  static async open(file = ':memory:', settings = {}) {
    const table = Object.assign(new TestTable(), { settings });
    await table.startServer(file);
    table.gm = new TestDevice(table, { id: 'gm', role: 'gm' }, secret('gm'), OWNER_KEY);
    table.gm.run(foundCampaign({ name: 'Campaign', ruleset: 'dnd5e', gmName: 'GM', token: secret('gm') }));
    table.gm.run(invitePlayers(secret('invite')));
    return table;
  }

  /** Restarts the server on the given file or store. Tests use this to simulate a wipe or a restore. */
  async startServer(file = ':memory:') {
    await this.close();
    this.store = typeof file === 'string' ? await openSqliteStore(file) : file;
    this.service = new SyncService(this.store, { now: () => this.now, ...this.settings });
    this.app = await buildHttpApp({ sync: this.service, appFiles: tmpdir(), ...this.settings });
  }

  async close() {
    await this.app?.close();
    await this.store?.close();
    this.app = this.store = undefined;
  }

  client(carry = (_request, deliver) => deliver()) {
    const deliver = async ({ method, path, token, body }) => {
      const headers = token ? { authorization: `Bearer ${token}` } : {};
      const reply = await this.app.inject({ method, url: `/${path}`, headers, payload: body });
      return { status: reply.statusCode, text: reply.body };
    };
    return new ServerClient({ send: (request) => carry(request, () => deliver(request)) }, new FakeClock());
  }

  /** The token is made from `name`. */
  async join(name, code = INVITE, role = 'player') {
    const { member } = await this.client().join({ code, name }, secret(name));
    const device = new TestDevice(this, { id: member, role }, secret(name));
    await device.sync();
    return device;
  }

  /** One more device on a member's seat, by a link that `maker` asks for. */
  async link(maker, { id, role }, name) {
    return this.join(name, await maker.codeForSeat(id), role);
  }
}

export async function syncAll(...devices) {
  for (const device of [...devices, ...devices]) await device.sync();
}

export function refusedWith(code) {
  return jasmine.objectContaining({ code });
}
