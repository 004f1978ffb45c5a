import { isCreation } from '../../src/domain/campaign/change-traits.js';
import { addToDigest, EMPTY_DIGEST, feedOf } from '../../src/sync/feed.js';

/** An in-memory `Store` for the simulation. Every write awaits `pause` before it commits. */
export class ArrayStore {
  private readonly watchers = [];
  private last = Promise.resolve();

  /** A stored campaign is never changed, only replaced, so a copy of the map is a backup. */
  constructor(
    readonly stored = new Map(),
    private readonly pause = () => Promise.resolve(),
  ) {}

  read = (id, work) => work(new Rows(id, this.stored.get(id)));
  readWithoutSnapshot = this.read;

  write(id, work) {
    const result = this.last.then(async () => {
      const rows = new Rows(id, this.stored.get(id));
      const value = await work(rows);
      await this.pause();
      if (rows.data) this.stored.set(id, rows.data);
      for (const watcher of this.watchers) for (const notice of rows.notices) watcher.onNotice(id, notice);
      return value;
    });
    this.last = result.catch(() => undefined);
    return result;
  }

  campaigns = async () => [...this.stored].flatMap(([id, { deleted }]) => (deleted ? [] : id));
  watch = (watcher) => this.watchers.push(watcher);
  checkHealth = async () => undefined;
  close = async () => undefined;
}

class Rows {
  notices = [];

  constructor(
    readonly id,
    public data,
  ) {}

  private get all() {
    return Object.values(this.data?.feeds ?? {}).flatMap(({ changes }) => changes);
  }

  summary = async () => {
    const { feeds: _, ...summary } = this.data ?? {};
    return this.data && { ...summary, hasEncryptedRemovals: true };
  };
  usageOf = async (author) => {
    const own = this.all.filter((change) => change.author === author);
    const size = own.reduce((sum, change) => sum + JSON.stringify(change).length, 0);
    return { size, creations: own.filter(isCreation).length };
  };
  noteRemovalsEncrypted = async () => undefined;
  // Only the HTTP API reads the log in order, and this store does not serve that.
  retimeFutureRolls = async () => undefined;
  feeds = async () => Object.values(this.data?.feeds ?? {}).map(({ changes, ...head }) => head);
  page = async (feed, low, high) => this.data?.feeds[feed]?.changes.slice(Math.max(0, low), high) ?? [];
  sizes = async (...range) => (await this.page(...range)).map((change) => JSON.stringify(change).length);
  changesOf = async (entity) => this.all.filter((change) => change.entity === entity);
  known = async (ids) => new Set(this.all.map(({ id }) => id).filter((id) => ids.includes(id)));
  create = async () => void (this.data = { size: 0, joins: 0, deleted: false, feeds: {} });
  countJoin = async () => void (this.data = { ...this.data, joins: this.data.joins + 1 });
  erase = async () => void (this.data = { ...this.data, size: 0, deleted: true, feeds: {} });
  notify = (notices) => this.notices.push(...notices);

  async append(added) {
    for (const change of added) {
      const feed = feedOf(change);
      const { changes = [], digest = EMPTY_DIGEST, highestStamp = 0 } = this.data.feeds[feed] ?? {};
      const next = {
        feed,
        changes: [...changes, change],
        head: changes.length + 1,
        digest: addToDigest(digest, [change]),
        highestStamp: Math.max(highestStamp, change.stamp),
      };
      this.data = {
        ...this.data,
        size: this.data.size + JSON.stringify(change).length,
        feeds: { ...this.data.feeds, [feed]: next },
      };
    }
  }
}
