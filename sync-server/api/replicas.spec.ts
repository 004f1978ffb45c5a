import { createCharacter } from '../../src/domain/campaign/commands/characters.js';
import { renameCharacter } from '../../src/domain/campaign/commands/sheet.js';
import { seatTable } from '../../src/domain/testing/replica.js';
import { ArrayStore } from '../testing/array-store.js';
import { Replicas } from './replicas.js';

describe('the server’s replicas', () => {
  let gm, ann, replicas, kael;

  async function storeWith(changes) {
    const store = new ArrayStore();
    await store.write('campaign', (rows) => rows.create().then(() => rows.append(changes)));
    return store;
  }
  const stateIn = (store, { actor } = gm) => store.read('campaign', (rows) => replicas.stateFor(rows, actor));
  const namesIn = async (...args) => (await stateIn(...args)).list('character').map(({ name }) => name);

  beforeEach(() => {
    ({ gm, ann } = seatTable());
    replicas = new Replicas();
    kael = gm.make(createCharacter('Kael'));
  });

  it('follow a database that was put back, whether it has grown again or not', async () => {
    const backup = gm.foldable();
    const [first, second] = ['Lost', 'Other'].map((name) => gm.run(renameCharacter(kael, name)));
    const secret = gm.run(createCharacter('Spy', { npc: true }));
    const names = [];
    for (const more of [first, second, [], [...first, ...secret], first])
      names.push(await namesIn(await storeWith([...backup, ...more])));
    expect(names.map(String)).toEqual(['Lost', 'Other', 'Kael', 'Lost,Spy', 'Lost']);
  });

  it('put a late change in its place', async () => {
    const backup = gm.foldable();
    const [earlier, later] = ['Earlier', 'Later'].map((name) => gm.run(renameCharacter(kael, name)));
    await stateIn(await storeWith([...backup, ...later]));
    expect(await namesIn(await storeWith([...backup, ...later, ...earlier]))).toEqual(['Later']);
  });

  it('are kept apart by reader, and only as many as there is room for', async () => {
    gm.run(createCharacter('Spy', { npc: true }));
    const store = await storeWith(gm.foldable());
    const isKept = async (capacity) => {
      replicas = new Replicas(capacity);
      const first = await stateIn(store);
      expect(await namesIn(store, ann)).toEqual(['Kael']);
      return (await stateIn(store)).view('character', kael) === first.view('character', kael);
    };
    expect([await isKept(100), await isKept(gm.changes.size)]).toEqual([true, false]);
  });
});
