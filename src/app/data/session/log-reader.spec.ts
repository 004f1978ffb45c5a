import { rollRecordOf } from '../../../domain/campaign/rolls/roll-record.js';
import { sealChange } from '../../../domain/changes/change.js';
import { parseDice } from '../../../domain/rulesets/define.js';
import { rollWith } from '../../../domain/rulesets/roll.js';
import { until, useDevice, valueOf } from '../../testing/device.js';
import { ChangeStore } from '../storage/change-store.js';
import type { CampaignSession } from './campaign-session.js';
import { countFaces } from './count-faces.js';
import { LOG_PAGE, LogReader } from './log-reader.js';

describe('reading the log', () => {
  const device = useDevice();
  const d6 = valueOf(parseDice('d6'));
  let session: CampaignSession, store: ChangeStore, reader: LogReader;

  const range = (from, to) => Array.from({ length: from - to + 1 }, (_, index) => from - index);
  const shown = () => reader.entries().map(({ record }) => record.at);

  /** Each roll's wall time is its stamp, and the odd ones are Mirel's. */
  const arrive = (times: number[], source: 'device' | 'entered' = 'device') =>
    store.confirm(
      times.map((at) => {
        const payload = {
          ...rollRecordOf(
            d6,
            rollWith(d6, () => 4),
            at,
            source,
          ),
          character: { id: at % 2 ? 'mirel' : 'torvald', name: 'Someone' },
        };
        return sealChange({
          campaign: session.id,
          entity: 'log',
          author: 'ann',
          audience: 'all',
          action: 'roll',
          stamp: at,
          type: 'roll.made',
          version: 1,
          payload,
        });
      }),
    );

  beforeEach(async () => {
    ({ session } = await device.campaignWithCharacter('dnd5e'));
    store = new ChangeStore({
      now: Date.now,
      db: await device.database(),
      campaign: session.id,
      newestRollTime: () => 0,
      mayPush: () => true,
      refreshViews: () => session.load(),
    });
    await arrive(range(230, 101));
    reader = new LogReader(session.rolls);
    await reader.showNewest();
  });
  afterEach(() => reader.close());

  it('goes a page at a time both ways, reading no more rows than it shows', async () => {
    const steps = spyOn(IDBCursor.prototype, 'continue').and.callThrough();
    await reader.showOlder();
    expect([shown(), steps.calls.count()]).toEqual([range(180, 131), LOG_PAGE]);
    await reader.showOlder();
    expect([shown(), reader.hasOlder()]).toEqual([range(130, 101), false]);
    await reader.showNewer();
    expect([shown(), reader.pageNumber()]).toEqual([range(180, 131), 2]);
  });

  it('filters by character, by period, and by both, from an index', async () => {
    const steps = spyOn(IDBCursor.prototype, 'continue').and.callThrough();
    await reader.showNewest({ character: 'mirel' });
    await reader.showOlder();
    expect(shown()).toEqual(range(130, 101).filter((at) => at % 2));
    await reader.showNewest({ period: [110, 170] });
    await reader.showOlder();
    expect(shown()).toEqual(range(119, 110));
    await reader.showNewest({ period: [110, 115], character: 'mirel' });
    expect([shown(), steps.calls.count()]).toEqual([[113, 111], 50 + 15 + 50 + 10 + 5]);
  });

  it('takes in the new rolls that pass its filter, and stays one page long', async () => {
    await reader.showNewest({ character: 'mirel', period: [0, 234] });
    await arrive([231, 232, 233, 235]);
    await until(() => shown()[0] !== 229);
    expect([shown().slice(0, 3), shown().length]).toEqual([[233, 231, 229], LOG_PAGE]);
  });

  it('holds new rolls back while someone reads, and does not count history as news', async () => {
    reader.setReading(true);
    await arrive([231, 232, 7]);
    await until(() => reader.unseen());
    expect([shown(), reader.unseen()]).toEqual([range(230, 181), 2]);
    reader.setReading(false);
    await until(() => !reader.unseen());
    expect(shown()).toEqual(range(232, 183));
  });

  it('keeps an older page still', async () => {
    await reader.showOlder();
    await arrive([231]);
    await until(() => reader.unseen());
    expect(shown()).toEqual(range(180, 131));
  });

  it('tallies every face across batches, without the entered ones', async () => {
    await arrive(range(1500, 1001));
    await arrive([2000], 'entered');
    const tally = await countFaces(session.rolls, () => undefined, new AbortController().signal);
    expect(tally.recordsOf('ann').map(({ count }) => count)).toEqual([630]);
  });
});
