import { once } from 'node:events';
import { altered } from '../../src/domain/testing/replica.js';
import { addToDigest, EMPTY_DIGEST } from '../../src/sync/feed.js';
import { startServer } from './server-process.js';
import { OWNER_KEY, rolling, TestTable } from './test-table.js';

const PUSHERS = 6;

/** `flags` creates an empty database and returns the command-line flags that select it. */
export function itSurvivesBeingKilled(flags) {
  it('loses no acknowledged change when the server is killed under load', async () => {
    const table = await TestTable.open();
    await table.close();
    const { gm } = table;
    const [founding, [roll], database] = [gm.foldable().slice(0, 3), gm.run(rolling('load')), await flags()];
    const acknowledged = [];
    let made = 0;

    for (const killAt of [150, 420, 777]) {
      const { child, client } = await startServer(database);
      const exit = once(child, 'exit');
      const pushUntilDead = async (size) => {
        for (;;) {
          const batch = Array.from({ length: size }, () => altered(roll, { stamp: roll.stamp + ++made }));
          const { answers } = await client.push(gm.membership, batch);
          acknowledged.push(...answers.filter(({ status }) => status === 'stored').map(({ id }) => id));
          if (acknowledged.length >= killAt) child.kill('SIGKILL');
        }
      };
      try {
        await client.create(gm.membership, { ownerKey: OWNER_KEY, changes: founding });
        const ends = await Promise.allSettled(
          Array.from({ length: PUSHERS }, (_, index) => pushUntilDead(1 + 3 * index)),
        );
        expect(ends.map(({ reason }) => reason.code)).toEqual(Array(PUSHERS).fill('unreachable'));
      } finally {
        child.kill('SIGKILL');
        await exit;
      }
    }

    const { child, client } = await startServer(database);
    try {
      const kept = [];
      let page;
      do {
        const pages = await client.pull(gm.membership, [{ feed: 'rolls/all', low: 0, high: kept.length }]);
        page = pages.find(({ feed }) => feed === 'rolls/all');
        kept.push(...page.changes);
      } while (page.changes.length > 0);
      const ids = new Set(kept.map(({ id }) => id));
      expect([acknowledged.length >= 777, acknowledged.filter((id) => !ids.has(id))]).toEqual([true, []]);
      expect([kept.length, addToDigest(EMPTY_DIGEST, kept)]).toEqual([page.head, page.digest]);
    } finally {
      child.kill('SIGKILL');
      await once(child, 'exit');
    }
  });
}
