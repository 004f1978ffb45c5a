import { createCharacter } from '../../src/domain/campaign/sheet/character-commands.js';
import { renameCharacter } from '../../src/domain/campaign/sheet/sheet-commands.js';
import { seatTable } from '../../src/domain/testing/replica.js';
import { ArrayStore } from '../testing/array-store.js';
import { READ_PER_MINUTE, ReadBudget } from './read-budget.js';
import { sizeInMemory } from './size-in-memory.js';
import { StateCache } from './state-cache.js';

describe('the server’s cache of folded campaigns', () => {
  let gm, ann, cache, kael;

  async function storeWith(changes) {
    const store = new ArrayStore();
    await store.write('campaign', (rows) => rows.create().then(() => rows.append(changes)));
    return store;
  }
  const stateIn = (store, { actor } = gm) => store.read('campaign', (rows) => cache.stateFor(rows, actor));
  const namesIn = async (...args) => (await stateIn(...args)).list('character').map(({ name }) => name);

  beforeEach(() => {
    ({ gm, ann } = seatTable());
    cache = new StateCache(new ReadBudget(Date.now));
    kael = gm.make(createCharacter('Kael'));
  });

  it('follows a database that was put back, whether it has grown again or not', async () => {
    const backup = gm.foldable();
    const [first, second] = ['Lost', 'Other'].map((name) => gm.run(renameCharacter(kael, name)));
    const secret = gm.run(createCharacter('Spy', { npc: true }));
    const names = [];
    for (const more of [first, second, [], [...first, ...secret], first])
      names.push(await namesIn(await storeWith([...backup, ...more])));
    expect(names.map(String)).toEqual(['Lost', 'Other', 'Kael', 'Lost,Spy', 'Lost']);
  });

  it('serves an older snapshot than its last without reading the campaign again', async () => {
    const stores = [];
    for (const name of ['First', 'Second', 'Third']) {
      gm.run(renameCharacter(kael, name));
      gm.run(createCharacter(`${name} spy`, { npc: true }));
      stores.push(await storeWith(gm.foldable()));
      await stateIn(stores.at(-1));
    }
    await stores[0].read('campaign', async (rows) => {
      const page = spyOn(rows, 'page').and.callThrough();
      const characters = (await cache.stateFor(rows, gm.actor)).list('character');
      expect([characters.map(({ name }) => name), page.calls.count()]).toEqual([['First', 'First spy'], 0]);
    });
    expect((await namesIn(stores[2]))[0]).toBe('Third');
  });

  it('puts a late change in its place', async () => {
    const backup = gm.foldable();
    const [earlier, later] = ['Earlier', 'Later'].map((name) => gm.run(renameCharacter(kael, name)));
    await stateIn(await storeWith([...backup, ...later]));
    expect(await namesIn(await storeWith([...backup, ...later, ...earlier]))).toEqual(['Later']);
  });

  it('keeps each reader’s secrets apart', async () => {
    gm.run(createCharacter('Spy', { npc: true }));
    const store = await storeWith(gm.foldable());
    expect([await namesIn(store), await namesIn(store, ann)]).toEqual([['Kael', 'Spy'], ['Kael']]);
  });

  it('folds nothing again for a member who has used up their budget, and still does for others', async () => {
    const budget = new ReadBudget(Date.now);
    cache = new StateCache(budget);
    const backup = gm.foldable();
    const [earlier, later] = ['Earlier', 'Later'].map((name) => gm.run(renameCharacter(kael, name)));
    await stateIn(await storeWith([...backup, ...later]), ann);
    budget.spend('campaign', `${ann.actor.id} reading`, READ_PER_MINUTE);
    const store = await storeWith([...backup, ...later, ...earlier]);
    await expectAsync(stateIn(store, ann)).toBeRejectedWith(jasmine.objectContaining({ code: 'busy' }));
    expect(await namesIn(store)).toEqual(['Later']);
  });

  it('holds one copy of what is public, for all readers', async () => {
    const store = await storeWith(gm.foldable());
    expect((await stateIn(store)).view('character', kael)).toBe(
      (await stateIn(store, ann)).view('character', kael),
    );
  });

  it('makes room by bytes, and refuses a campaign that alone would not fit', async () => {
    const store = await storeWith(gm.foldable());
    const others = ['second', 'third', 'fourth'];
    for (const id of others)
      await store.write(id, (rows) => rows.create().then(() => rows.append(gm.foldable())));
    const size = sizeInMemory([...(await stateIn(store)).copyOfViews().values()]);
    const isKept = async (maxSize) => {
      cache = new StateCache(new ReadBudget(Date.now), maxSize);
      const first = await stateIn(store);
      for (const id of others) await store.read(id, (rows) => cache.stateFor(rows, gm.actor));
      return (await stateIn(store)).view('character', kael) === first.view('character', kael);
    };
    expect([await isKept(10 * size), await isKept(3 * size)]).toEqual([true, false]);
    await expectAsync(isKept(Math.floor(size / 2))).toBeRejectedWith(
      jasmine.objectContaining({ code: 'campaign-too-large' }),
    );
  });
});
