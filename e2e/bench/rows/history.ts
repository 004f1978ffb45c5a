import { nextTurn } from '../../../src/domain/campaign/encounter/commands/encounter.js';
import { affectCharacters } from '../../../src/domain/campaign/sheet/vitals-commands.js';
import { Exchange } from '../../../src/sync/exchange.js';
import { MemoryStore } from '../../../src/sync/testing/memory-store.js';
import { connect, expectStored, share } from '../connection.js';
import { sampleInterleaved, median, ms, report, timed, times } from '../figures.js';
import { CampaignSeeder } from '../seed-campaign.js';

const hit = ({ state }) =>
  affectCharacters(new Map([[state.list('character')[0].id, { op: 'damage', amount: 1 }]]));
const turn = ({ state }) => nextTurn(state.list('encounter')[0].id);

function withHits(count) {
  const seeder = new CampaignSeeder().addSheet(1);
  while (count-- > 0) seeder.run(hit(seeder));
  return seeder;
}

/** Compares a push onto an entity with 10,000 changes against one with 1,000. */
export async function history(setup) {
  const { url } = await setup.newServer();
  const client = connect(url);
  for (const [work, campaignWith, action] of [
    ['Push of a hit, after 10,000 on one character', withHits, hit],
    [
      'Push of a turn, after 10,000 changes in a fight',
      (count) => new CampaignSeeder().addFight(8, count),
      turn,
    ],
  ]) {
    const seeders = [await share(campaignWith(10_000), url), await share(campaignWith(1000), url)];
    const pushing = (seeder) => () => {
      const changes = seeder.run(action(seeder));
      return timed(async () => expectStored((await client.push(seeder, changes)).answers));
    };
    const [long, short] = (await sampleInterleaved(200, seeders.map(pushing))).map(median);
    report(work, `${ms(long)}, ${times(long / short)}`, `${ms(short)} after 1,000`, '2×', long <= 2 * short);
  }
}

/** Times how long a GM's fully synced, in-memory device takes to heal a wiped server. */
export async function heal(setup) {
  const durations = [];
  for (const scale of [10, 1]) {
    const server = await setup.newServer();
    const seeder = new CampaignSeeder().addSheet();
    for (let fights = 0; fights < 20 * scale; fights++) seeder.addFight(8, 75);
    seeder.addRolls(5000 * scale);
    const store = new MemoryStore(seeder.campaign, seeder.actor);
    store.changes = new Map(seeder.changes.map((change) => [change.id, change]));
    const { campaign, token, ownerKey, actor } = seeder;
    const membership = { campaign, token, ownerKey, member: actor.id, role: () => 'gm' };
    const sync = () => new Exchange(membership, store, connect(server.url)).run();
    await sync();
    await server.wipe();
    await server.start();
    durations.push(await timed(sync));
    if (store.with('confirmed').length !== seeder.changes.length) throw new Error('The server did not heal.');
  }
  const [large, usual] = durations;
  report(
    'Healing a server with 50,000 rolls and 200 fights',
    `${ms(large)}, ${times(large / usual)}`,
    `${ms(usual)} with a tenth of that`,
    '12×',
    large <= 12 * usual,
  );
}
