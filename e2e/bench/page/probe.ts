import { LogReader } from '../../../src/app/data/session/log-reader.js';
import { Dexie } from 'dexie';
import { CampaignSession } from '../../../src/app/data/session/campaign-session.js';
import { LOG_PAGE } from '../../../src/app/data/session/log-reader.js';
import { openDatabase } from '../../../src/app/data/storage/open-database.js';
import { browserEnvironment } from '../../../src/app/data/sync/browser-environment.js';
import { CHANGES_PER_PULL } from '../../../src/sync/wire.js';
import { timed } from '../figures.js';

const STRICT = { chromeTransactionDurability: 'strict' };

let opened;

async function open(campaign) {
  const db = await openDatabase({});
  const session = new CampaignSession(db, await db.seats.one(campaign), browserEnvironment);
  await session.load();
  const { name } = (await indexedDB.databases()).find((each) => each.name.endsWith('--rolls'));
  return { session, rolls: (await new Dexie(name, STRICT).open()).table('docs') };
}

function expectPage(rows) {
  if (rows.length !== LOG_PAGE) throw new Error(`The page has ${rows.length} rows.`);
}

/** The mean time of `count` runs, since the page's clock has a resolution of only 0.1 ms. */
async function meanOf(count, work) {
  const all = async () => {
    for (let left = count; left > 0; left--) await work();
  };
  return (await timed(all)) / count;
}

window.probe = {
  async logPage(campaign) {
    const { session } = await (opened ??= open(campaign));
    const reader = new LogReader(session.rolls);
    const read = () => reader.showNewest().then(() => expectPage(reader.entries()));
    return meanOf(10, read).finally(reader.close);
  },

  async rawLogPage(campaign) {
    const { rolls } = await (opened ??= open(campaign));
    const range = () =>
      rolls.where('[_deleted+campaign+age+id]').between(['0', campaign], ['0', campaign, []]);
    return meanOf(10, () => range().limit(LOG_PAGE).toArray(expectPage));
  },

  async idleSync(campaign) {
    const { sync } = (await (opened ??= open(campaign))).session;
    await sync.syncNow();
    const time = await meanOf(10, () => sync.syncNow());
    if (sync.status().state !== 'online') throw new Error(JSON.stringify(sync.status()));
    return time;
  },

  /** Puts this device's rolls into a new database, with their indexes or with the key alone. */
  async rawPut(campaign, indexed) {
    const { rolls } = await (opened ??= open(campaign));
    const rows = await rolls.toArray();
    const indexes = indexed ? rolls.schema.indexes.map(({ src }) => src) : [];
    const raw = new Dexie(`raw-${indexed}`, STRICT);
    raw.version(1).stores({ rows: ['id', ...indexes].join() });
    await raw.open();
    return { count: rows.length, time: await timed(() => raw.table('rows').bulkPut(rows)) };
  },

  /** Writes this device's rolls into a new RxDB database, a page at a time as a join does, with no network. */
  async rxdbWrite(campaign) {
    const { rolls } = await (opened ??= open(campaign));
    const writes = (await rolls.toArray()).map((row) => ({ row }));
    const { store } = (await openDatabase({ name: 'rxdb-alone' })).rolls;
    return timed(async () => {
      for (let first = 0; first < writes.length; first += CHANGES_PER_PULL)
        await store.write(writes.slice(first, first + CHANGES_PER_PULL));
    });
  },
};
