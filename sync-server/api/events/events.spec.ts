import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { endEncounter } from '../../../src/domain/campaign/encounter/commands/encounter.js';
import { loggedRollOf } from '../../../src/domain/campaign/rolls/logged-roll.js';
import { strikeRoll } from '../../../src/domain/campaign/rolls/strike-commands.js';
import { removeDevice, removeMember } from '../../../src/domain/campaign/roster/member-commands.js';
import { apiTokenIdOf, revokeApiToken } from '../../../src/domain/campaign/roster/token-commands.js';
import { openPostgresStore } from '../../store/postgres-store.js';
import { openSqliteStore } from '../../store/sqlite-store.js';
import { ApiClient } from '../../testing/api-client.js';
import { EventClient } from '../../testing/event-client.js';
import { describeWithPostgres } from '../../testing/postgres.js';
import { damage, setUpFight } from '../../testing/test-fight.js';
import { rolling, syncAll, TestTable } from '../../testing/test-table.js';
import { BATCH } from './event-reader.js';

describe('the event stream on SQLite', () => {
  let folder;
  beforeAll(() => (folder = mkdtempSync(join(tmpdir(), 'tableside-'))));
  afterAll(() => rmSync(folder, { recursive: true }));

  itStreams(async () => {
    const file = join(mkdtempSync(join(folder, 'data-')), 'test.sqlite');
    return () => openSqliteStore(file);
  });
});

describeWithPostgres('the event stream on PostgreSQL, from another instance than is written to', (postgres) =>
  itStreams(async () => {
    const url = await postgres.newDatabase();
    return () => openPostgresStore(url);
  }, 2),
);

/** `place` creates an empty database, and returns a function that opens a store on it. */
function itStreams(place, instances = 1) {
  let openStore, tables, gm, ann, id, kael, wyrm, stalker, path, gms, anns, overlay;

  beforeEach(async () => {
    // Without the reads at each keep-alive, only a notice can wake a stream.
    spyOn(globalThis, 'setInterval').and.returnValue({ unref: () => undefined });
    [openStore, tables] = [await place(), []];
    while (tables.length < instances) tables.push(await TestTable.open(await openStore()));
    ({ gm, ann, id, kael, wyrm, stalker, path, gms, anns, overlay } = await setUpFight(tables[0]));
  });
  afterEach(() => Promise.all(tables.map((table) => table.close())));

  const connect = (client, ...rest) => EventClient.open({ ...client, table: tables.at(-1) }, ...rest);

  async function follow(client) {
    const stream = await connect(client);
    await stream.until('character');
    return stream;
  }

  async function roll(device, label, visibility?) {
    const [change] = device.run(rolling(label, visibility));
    await device.sync();
    return loggedRollOf(change);
  }

  async function restart() {
    for (const table of tables) await table.startServer(await openStore());
  }

  it('begins with the present state, and then sends what changes', async () => {
    await roll(gm, 'old');
    const stream = await follow(overlay);
    expect(stream.events.map(({ name }) => name)).toEqual(['ready', 'encounter', 'character']);
    expect(stream.events[1].data).toEqual((await overlay.get(`encounters/${id}`)).body);

    const made = await roll(ann, 'new');
    expect(await stream.next('roll')).toEqual((await overlay.get(`rolls/${made.id}`)).body);
    for (const struck of [true, false]) {
      ann.run(strikeRoll(made, struck));
      await ann.sync();
      expect(await stream.next('strike')).toEqual({ rollId: made.id, struck });
    }
    await gms.post(path(wyrm, 'damage'), damage(1));
    const [{ data: fight }] = await stream.until('encounter');
    expect(fight.combatants.map(({ health }) => health)).toEqual(['', 'Hurt']);
    const { body } = await anns.patch(`characters/${kael}/state`, { maximum: 9, addConditions: ['Prone'] });
    expect(await stream.next('character')).toEqual({ id: kael, name: 'Kael', ...body });

    await gm.sync();
    gm.run(endEncounter(id));
    await gm.sync();
    expect(await stream.next('encounter')).toBeNull();
    await anns.delete(`characters/${kael}`);
    expect(await stream.next('character-removed')).toEqual({ id: kael });
  });

  it('sends a player not one byte for what is secret', async () => {
    await gms.post(path(wyrm, 'damage'), damage(1));
    const [forGm, ...others] = [await follow(gms), await follow(anns), await follow(overlay)];
    const lengths = others.map(({ text }) => text.length);
    gm.run(strikeRoll(await roll(gm, 'Secret roll', 'private'), true));
    await gm.sync();
    await gms.make('characters', { name: 'Secret spy', npc: true });
    await gms.post(path(stalker, 'damage'), damage(30));
    await gms.post(path(wyrm, 'damage'), damage(1));
    await tables[0].link(gm, gm.actor, 'laptop');
    const last = await roll(gm, 'last');

    await forGm.rollsUntil('last');
    expect(forGm.text).toMatch(/Secret roll[^]*event: strike/);
    for (const [index, stream] of others.entries()) {
      await stream.rollsUntil('last');
      expect(stream.text.slice(lengths[index])).toMatch(
        new RegExp(`^event: roll\nid: ${last.id}\\.[\\w-]{8}\ndata: .*\n\n$`),
      );
      expect(stream.text).not.toMatch(new RegExp(`Secret|${stalker}|scales|"maximum":120`));
    }
  });

  it('sends a private roll to its roller and the GM, and a late roll when it arrives', async () => {
    const streams = [await follow(gms), await follow(anns), await follow(overlay)];
    ann.run(rolling('offline', 'private'));
    gm.now += 500;
    await roll(gm, 'first');
    await ann.sync();
    await roll(gm, 'last');
    expect(await Promise.all(streams.map((stream) => stream.rollsUntil('last')))).toEqual([
      ['first', 'offline', 'last'],
      ['first', 'offline', 'last'],
      ['first', 'last'],
    ]);
  });

  it('says that the server is stopping, and resumes after a restart with all that was missed', async () => {
    const stream = await follow(anns);
    await roll(gm, 'seen');
    await stream.rollsUntil('seen');
    await restart();
    expect((await stream.next('end')).code).toBe('shutting-down');

    const missed = Array.from({ length: BATCH.arrivals + 5 }, (_, index) => `missed ${index}`);
    for (const label of missed) ann.run(rolling(label));
    await ann.sync();
    await anns.patch(`characters/${kael}/state`, { maximum: 7 });
    const resumed = await connect(anns, { 'last-event-id': stream.lastId }, '?after=ignored');
    expect((await resumed.until('ready'))[0].id).toBe(stream.lastId);
    expect(await resumed.rollsUntil(missed.at(-1))).toEqual(missed);
    expect((await resumed.next('character')).hitPoints.maximum).toBe(7);
    expect((await anns.items(`rolls?after=${stream.lastId}`)).map(({ what }) => what)).toEqual(missed);
  });

  it('says that a position is lost after a wipe, and goes on from the present', async () => {
    await roll(gm, 'before');
    const { lastId } = await follow(overlay);
    openStore = await place();
    await restart();
    await syncAll(gm, ann);
    const stream = await connect(overlay, {}, `?after=${lastId}`);
    expect((await stream.until('character')).map(({ name }) => name)).toEqual([
      'reset',
      'encounter',
      'character',
    ]);
    await roll(gm, 'after');
    expect(await stream.rollsUntil('after')).toEqual(['after']);
  });

  for (const [what, removal] of Object.entries({
    member: () => removeMember(ann.actor.id),
    device: () => removeDevice(ann.actor.device),
  }))
    it(`ends when the token’s ${what} is removed, without what was stored with the removal`, async () => {
      const stream = await follow(anns);
      gm.run(removal());
      await roll(gm, 'too late');
      expect((await stream.next('end')).code).toBe('invalid-token');
      await stream.closed();
      expect(stream.text).not.toContain('too late');
    });

  it('ends when its token is revoked, while the others go on until the campaign is deleted', async () => {
    const [revoked, other] = [await follow(overlay), await follow(anns)];
    // The server's public copy of a GM's revocation would wake the stream too, so a player revokes here.
    const annsOverlay = ApiClient.madeBy(tables[0], ann, 'own', { onlooker: true });
    await ann.sync();
    const own = await follow(annsOverlay);
    ann.run(revokeApiToken(apiTokenIdOf(annsOverlay.token)));
    await ann.sync();
    expect((await own.next('end')).code).toBe('invalid-token');
    gm.run(revokeApiToken(apiTokenIdOf(overlay.token)));
    await roll(gm, 'on');
    expect([(await revoked.next('end')).code, await other.rollsUntil('on')]).toEqual([
      'invalid-token',
      ['on'],
    ]);
    await gm.client.delete(gm.membership);
    expect((await other.next('end')).code).toBe('campaign-deleted');
  });
}
