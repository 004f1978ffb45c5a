import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createCharacter } from '../../src/domain/campaign/sheet/character-commands.js';
import { createSkill } from '../../src/domain/campaign/sheet/sheet-commands.js';
import { altered, skill } from '../../src/domain/testing/replica.js';
import { startServer } from '../testing/server-process.js';
import { CAMPAIGN, secret, TestTable } from '../testing/test-table.js';

const MEMBERS = Array.from({ length: 12 }, (_, index) => `Player${index}`);

describe('a server with 256 MB of heap', () => {
  let folder, server;
  afterEach(async () => {
    if (server.child.kill()) await once(server.child, 'exit');
    rmSync(folder, { recursive: true });
  });

  /** An earlier version took such skills, so they go straight into the store. */
  async function startWithHugeSkills(count) {
    folder = mkdtempSync(join(tmpdir(), 'tableside-'));
    const table = await TestTable.open(join(folder, 'tableside.sqlite'), { now: () => 2000 });
    const { gm } = table;
    const character = gm.make(createCharacter('Kael'));
    await gm.sync();
    for (const name of MEMBERS) await table.join(name);
    const [made] = gm.attempt(createSkill(character, skill('Huge', '1d20'))).value;
    const huge = (index) => {
      const options = Object.fromEntries(
        Array.from({ length: 22_000 }, (_, key) => [(index * 22_000 + key).toString(36) + 'x', 1]),
      );
      return altered(made, {
        entity: `huge${index}`,
        payload: { ...made.payload, formula: { expression: '1d20', options } },
      });
    };
    for (let index = 0; index < count; index++)
      await table.store.write(CAMPAIGN, (rows) => rows.append([huge(index)]));
    await table.close();
    server = await startServer(['--data', folder], ['--max-old-space-size=256']);
    return { gm, another: huge(count) };
  }

  const api = async (name, method, path, body?) =>
    server.send({ method, path: `api/v1/campaigns/${CAMPAIGN}/${path}`, token: secret(name), body });
  const statusesOfAll = async () => [
    ...new Set(await Promise.all(MEMBERS.map(async (name) => (await api(name, 'GET', 'characters')).status))),
  ];

  it('refuses a skill with 22,000 options, serves twelve readers of stored ones, and cuts a huge roll short', async () => {
    const { gm, another } = await startWithHugeSkills(15);
    expect((await server.client.push(gm.membership, [another])).answers[0].error.code).toBe('limit-reached');
    expect(await statusesOfAll()).toEqual([200]);
    const reply = await api('gm', 'POST', 'rolls', { expression: Array(4).fill('990d9000!>2').join('+') });
    expect(JSON.parse(reply.text).error.message).toMatch(/came to 23960 dice/);
  });

  it('turns away the readers of a campaign that is too large for it, and goes on syncing', async () => {
    const { gm } = await startWithHugeSkills(100);
    expect(await statusesOfAll()).toEqual([403]);
    expect((await server.client.pull(gm.membership, [])).length).toBeGreaterThan(0);
  });
});
