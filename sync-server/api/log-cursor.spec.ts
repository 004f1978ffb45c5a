import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openDatabase } from '../store/sqlite-store.js';
import { ApiClient, refusalOf } from '../testing/api-client.js';
import { CAMPAIGN, rolling, secret, syncAll, TestTable } from '../testing/test-table.js';

describe('polling the log by order of arrival', () => {
  let folder, table, gm, ann, gms, anns;

  beforeEach(async () => {
    folder = mkdtempSync(join(tmpdir(), 'tableside-'));
    table = await TestTable.open(join(folder, 'live.sqlite'));
    ({ gm } = table);
    await gm.sync();
    ann = await table.join('Ann');
    [gms, anns] = ['gm', 'Ann'].map((name) => new ApiClient(table, CAMPAIGN, secret(name)));
  });
  afterEach(async () => {
    await table.close();
    rmSync(folder, { recursive: true });
  });

  async function poll(client, after, limit = 50) {
    const { items, ...rest } = (await client.get(`rolls?after=${after}&limit=${limit}`)).body;
    return { labels: items.map(({ what }) => what), ...rest };
  }

  async function roll(device, label, visibility?) {
    device.run(rolling(label, visibility));
    await device.sync();
  }

  it('gives a roll that was made offline, although the log has it further down', async () => {
    ann.now = 1;
    ann.run(rolling('offline'));
    const start = await poll(gms, 'now');
    await roll(gm, 'first');
    const first = await poll(gms, start.cursor);
    await ann.sync();
    const second = await poll(gms, first.cursor);
    expect([start.labels, first.labels, second.labels]).toEqual([[], ['first'], ['offline']]);
    expect((await gms.items('rolls')).map(({ what }) => what)).toEqual(['first', 'offline']);
    expect(await poll(gms, second.cursor)).toEqual({ labels: [], next: null, cursor: second.cursor });
  });

  it('pages through public and private rolls in one order', async () => {
    const { cursor } = await poll(anns, 'now');
    await roll(ann, 'a', 'private');
    await roll(gm, 'b');
    await roll(gm, 'secret', 'private');
    await roll(ann, 'c', 'private');
    const first = await poll(anns, cursor, 2);
    const second = await poll(anns, first.next, 2);
    expect([first.labels, second.labels, second.next]).toEqual([['a', 'b'], ['c'], null]);
    expect((await poll(gms, cursor)).labels).toEqual(['a', 'b', 'secret', 'c']);
  });

  it('gives a player the same cursor before and after a secret roll', async () => {
    await roll(gm, 'open');
    const before = await poll(anns, 'now');
    await roll(gm, 'secret', 'private');
    expect([await poll(anns, 'now'), await poll(anns, before.cursor)]).toEqual([before, before]);
    const { cursor } = await poll(gms, 'now');
    expect(await refusalOf(anns.get(`rolls?after=${cursor}`))).toBe('409 invalid-cursor');
  });

  it('refuses what is no cursor of this campaign', async () => {
    const other = await ApiClient.found(table);
    const cursors = [(await poll(other, 'now')).cursor];
    await other.make('rolls', { expression: 'd6' });
    cursors.push((await poll(other, 'now')).cursor, 'nonsense', '%00', '');
    for (const cursor of cursors)
      expect(await refusalOf(gms.get(`rolls?after=${cursor}`))).toBe('409 invalid-cursor');
    expect(await refusalOf(gms.get('rolls?after=now&before=x'))).toBe('400 invalid-request');
  });

  it('keeps the cursors that a restored copy holds, and refuses the later ones', async () => {
    await roll(gm, 'kept');
    const kept = await poll(gms, 'now');
    const database = openDatabase(join(folder, 'live.sqlite'));
    await database.backup(join(folder, 'copy.sqlite'));
    database.close();
    await roll(gm, 'lost');
    const lost = await poll(gms, 'now');
    await table.startServer(join(folder, 'copy.sqlite'));
    await syncAll(gm, ann);
    expect((await poll(gms, kept.cursor)).labels).toEqual(['lost']);
    expect(await refusalOf(gms.get(`rolls?after=${lost.cursor}`))).toBe('409 invalid-cursor');
  });

  it('refuses every cursor after a wipe, although the devices bring the rolls back', async () => {
    const start = await poll(gms, 'now');
    await roll(gm, 'healed');
    const { cursor } = await poll(gms, 'now');
    await table.startServer();
    await syncAll(gm, ann);
    expect((await gms.items('rolls')).length).toBe(1);
    for (const each of [start.cursor, cursor])
      expect(await refusalOf(gms.get(`rolls?after=${each}`))).toBe('409 invalid-cursor');
  });
});
