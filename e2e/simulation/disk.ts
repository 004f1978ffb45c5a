import { COLLECTIONS } from '../../src/app/data/storage/database.js';

/** A device's IndexedDB. Every step takes time, so a crash or another tab can come between any two. */
export class Disk {
  readonly tables = Object.fromEntries(COLLECTIONS.map((name) => [name, new Map()]));
  writes = 0;
  failureRate = 0;
  private watchers = [];

  constructor(private readonly scheduler) {}

  /** The tables as `tab` sees them. Once the tab is closed, its pending operations never resolve. */
  open(tab) {
    this.watchers = this.watchers.filter((watcher) => watcher.tab.alive);
    return Object.fromEntries(COLLECTIONS.map((name) => [name, this.table(name, tab)]));
  }

  private table(name, tab) {
    const rows = this.tables[name];
    const step = () => tab.sleep(this.scheduler.below(4));
    const get = async (ids) => (await step(), ids.flatMap((id) => rows.get(id) ?? []));

    const update = async (ids, next) => {
      for (let open = [...new Set(ids)]; open.length > 0;) {
        await step();
        const read = open.map((id) => [id, rows.get(id)]);
        const proposed = await Promise.all(
          read.map(async ([id, before]) => ({ id, before, row: await next(before, id) })),
        );
        const writes = proposed.filter(({ row }) => row);
        if (writes.length === 0) return;
        await step();
        if (this.scheduler.chance(this.failureRate)) {
          tab.device.world.count('failed write');
          throw new Error('QuotaExceededError');
        }
        const won = writes.filter(({ id, before }) => rows.get(id) === before);
        for (const { id, row } of won) rows.set(id, { ...row });
        this.writes += won.length;
        this.announce(name, tab, won);
        open = writes.filter((write) => !won.includes(write)).map(({ id }) => id);
        await step();
      }
    };

    return {
      get,
      update,
      cleanIndexes: async () => undefined,
      one: async (id) => (await get([id]))[0],
      put: (row) => update([row.id], () => row),
      watch: (written) => void this.watchers.push({ name, tab, written }),
      async find({ where, orderBy = [], after = '', before = '~', limit }) {
        await step();
        const [wanted, keyOf] = [
          Object.entries(where),
          (row) => [...orderBy, 'id'].map((field) => row[field]).join(),
        ];
        const found = [...rows.values()].filter(
          (row) =>
            wanted.every(([field, value]) => row[field] === value) &&
            row[orderBy[0] ?? 'id'] > after &&
            row[orderBy[0] ?? 'id'] < before,
        );
        return found.sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1)).slice(0, limit);
      },
    };
  }

  private announce(name, writer, writes) {
    const rows = writes.map(({ row }) => row);
    const inserted = new Set(writes.flatMap(({ id, before }) => (before ? [] : id)));
    for (const { tab, written } of this.watchers.filter(
      (watcher) => watcher.name === name && rows.length > 0,
    )) {
      if (tab === writer) written(rows, { byAnotherTab: false, inserted });
      else tab.after(5, () => written(rows, { byAnotherTab: true, inserted }));
    }
  }
}
