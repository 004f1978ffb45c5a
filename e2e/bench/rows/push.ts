import { join } from 'node:path';
import { feedOf } from '../../../src/sync/feed.js';
import { SYNC_PATH } from '../../../src/sync/wire.js';
import { newArrivalKey } from '../../../sync-server/store/sql-arrivals.js';
import { INSERT_CHANGE } from '../../../sync-server/store/sql-campaign-writer.js';
import { openDatabase, openSqliteStore } from '../../../sync-server/store/sqlite-store.js';
import { batchesOf, expectStored, share, transportTo } from '../connection.js';
import { sampleInterleaved, report, timed, times, whole } from '../figures.js';
import { CampaignSeeder } from '../seed-campaign.js';

const ROLLS = 50_000;

export async function push(setup) {
  const server = await setup.newServer();
  const seeder = await share(new CampaignSeeder().addSheet(), server.url);
  const batches = batchesOf(seeder.addRolls(ROLLS).changes.slice(-ROLLS));
  const { send } = transportTo(server.url);
  const path = `${SYNC_PATH}/campaigns/${seeder.campaign}/push`;
  const pushBatch = (round) => {
    const request = {
      method: 'POST',
      path,
      token: seeder.token,
      body: JSON.stringify({ changes: batches[round] }),
    };
    return timed(async () => expectStored(JSON.parse((await send(request)).text).answers));
  };

  const database = await rawDatabase(join(server.data, 'raw.sqlite'), seeder.campaign);
  const insert = database.prepare(INSERT_CHANGE);
  const insertAll = database.transaction((rows) => rows.forEach((row) => insert.run(row)));
  const key = newArrivalKey();
  let number = 0;
  const insertBatch = (round) => {
    const rows = batches[round].map((change) => {
      const { id, campaign, entity, stamp } = change;
      return [id, campaign, feedOf(change), ++number, entity, stamp, JSON.stringify(change), number, key];
    });
    return timed(() => insertAll(rows));
  };

  const rateOf = (samples) => (1000 * ROLLS) / samples.reduce((sum, time) => sum + time);
  const [ours, raw] = (await sampleInterleaved(batches.length, [pushBatch, insertBatch])).map(rateOf);
  database.close();
  await server.wipe();
  const figure = `${whole(ours)} rolls a second, ${times(ours / raw)}`;
  report('Batched push over HTTP', figure, `${whole(raw)} raw inserts a second`, '0.4×', ours >= 0.4 * raw);
}

/** A bare SQLite database with the server's tables, indexes and durability settings. */
async function rawDatabase(file, id) {
  const store = await openSqliteStore(file);
  await store.write(id, (campaign) => campaign.create(0));
  await store.close();
  return openDatabase(file);
}
