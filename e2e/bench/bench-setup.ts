import { Server } from '../support/server.js';
import { phoneWithBarePage } from './bare-page.js';
import { linkTo, share } from './connection.js';
import { Phone } from './phone.js';
import { CampaignSeeder } from './seed-campaign.js';

const CAMPAIGNS = {
  small: (seeder) => seeder.addRolls(100),
  thousand: (seeder) => seeder.addRolls(1000),
  tenThousand: (seeder) => seeder.addRolls(10_000),
  large: (seeder) => seeder.addYears(10_000).addRolls(100_000),
  battle: (seeder) => seeder.addFight(100, 2000, seeder.addCreatures(4)),
};

/** The server, campaigns and phones that the benchmarks share. Each is created on first use. */
export class BenchSetup {
  private readonly made = new Map();
  private readonly cleanUps = [];

  async newServer(...flags) {
    const server = new Server();
    // A thousand devices come from one address here.
    server.flags = ['--rate-factor', '1000', ...flags];
    this.atTheEnd(() => server.wipe());
    await server.start();
    return server;
  }

  server() {
    return this.once('server', () => this.newServer());
  }

  campaign(name) {
    return this.once(name, async () =>
      share(
        CAMPAIGNS[name](new CampaignSeeder().addSheet().addChipsAndResources()),
        (await this.server()).url,
      ),
    );
  }

  /** Starts a phone and joins the campaign through the app's UI. */
  async newPhone(name) {
    const [{ url }, seeder] = [await this.server(), await this.campaign(name)];
    const phone = new Phone((tab) => `${url}campaign/${seeder.campaign}/${tab}`, seeder.campaign);
    this.atTheEnd(() => phone.discard());
    await phone.switchOn();
    return { phone, joining: await phone.join(await linkTo(seeder, url)) };
  }

  /** Runs `work` with one phone for each campaign switched on. The name `bare` gives the bare page. */
  async withPhones(names, work) {
    const phones = await this.phones(names);
    for (const phone of phones) await phone.switchOn();
    await work(phones);
    for (const phone of phones) await phone.switchOff();
  }

  async phones(names) {
    const phones = [];
    for (const name of names) {
      const make = () => this.newPhone(name).then(({ phone }) => phone.switchOff().then(() => phone));
      phones.push(await this.once(`${name} phone`, name === 'bare' ? () => phoneWithBarePage(this) : make));
    }
    return phones;
  }

  atTheEnd(cleanUp) {
    this.cleanUps.unshift(cleanUp);
  }

  async close() {
    for (const cleanUp of this.cleanUps) await cleanUp();
  }

  once(key, make) {
    if (!this.made.has(key)) this.made.set(key, make());
    return this.made.get(key);
  }
}
