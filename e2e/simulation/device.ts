import { CampaignSession } from '../../src/app/data/session/campaign-session.js';
import { ServerClient } from '../../src/sync/server-client.js';
import { Disk } from './disk.js';

/** One page load, with the app's real data layer in it. */
class Tab {
  alive = true;
  session;
  readonly db;
  readonly environment;
  readonly sockets = new Set();

  constructor(readonly device) {
    const { scheduler, network } = device.world;
    this.db = device.disk.open(this);
    this.environment = {
      clock: this,
      deviceLabel: async () => device.name,
      random: (sides) => 1 + scheduler.below(sides),
      now: () => scheduler.now + device.clockError,
      newId: scheduler.newId,
      connect: () => new ServerClient(network.transportFor(this), this),
    };
  }

  after(delay, run) {
    return this.device.world.scheduler.after(delay, () => this.alive && run());
  }

  sleep(delay) {
    return new Promise((resolve) => this.after(delay, resolve));
  }

  async open() {
    const [seat] = await this.db.seats.find({ where: {} });
    if (!seat) return;
    const session = new CampaignSession(this.db, seat, this.environment);
    await session.load();
    this.session = session;
  }

  close() {
    this.alive = false;
    for (const close of this.sockets) close();
  }
}

export class Device {
  readonly disk;
  tabs = [];
  clockError = 0;
  isOnline = true;
  /** Every change that the app said was saved. */
  readonly saved = [];
  /** Every reply that the server sent to this device, including those that were lost. */
  readonly heard = new Set();

  constructor(
    readonly world,
    readonly name,
    readonly role,
  ) {
    this.disk = new Disk(world.scheduler);
    this.tabs = [new Tab(this)];
  }

  get session() {
    return this.tabs[0].session;
  }

  get seat() {
    return [...this.disk.tables.seats.values()][0];
  }

  get rows() {
    return [...this.disk.tables.changes.values(), ...this.disk.tables.rolls.values()];
  }

  /** Kills every tab mid-operation, as a crash would, and opens `count` new tabs. */
  restart(count = this.tabs.length) {
    for (const tab of this.tabs) tab.close();
    this.tabs = Array.from({ length: count }, () => new Tab(this));
    return Promise.all(this.tabs.map((tab) => tab.open()));
  }

  async run(command, session = this.session) {
    const done = await session.run(command);
    if (done.ok) this.saved.push(...done.value.changes);
    return done.ok ? done.value : undefined;
  }
}
