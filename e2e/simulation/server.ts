import { addSyncRoutes } from '../../sync-server/http/sync-routes.js';
import { RequestError } from '../../sync-server/sync/request-error.js';
import { storeChanges } from '../../sync-server/sync/store-changes.js';
import { SyncService } from '../../sync-server/sync/sync-service.js';
import { ArrayStore } from '../../sync-server/testing/array-store.js';

/** A change type that the simulated server accepts and no device knows, as if from a newer app version. */
export const FUTURE_TYPE = 'map.drawn';

const NEVER = new Promise(() => undefined);

const changesOf = (campaign) => Object.values(campaign?.feeds ?? {}).flatMap(({ changes }) => changes);

/** The real routes and service, on a store that can crash, be wiped or be restored. */
export class Server {
  store;
  service;
  isUp = true;
  readonly sockets = new Set();
  private routes;

  /** `committed` is called on each write, with the changes already stored and those being added. */
  constructor(
    private readonly scheduler,
    private readonly committed,
  ) {
    this.restart(new Map());
  }

  backup() {
    return new Map(this.store.stored);
  }

  /** Restarts on `stored`. Uncommitted writes are lost. */
  restart(stored = this.backup()) {
    const { scheduler } = this;
    const store = new ArrayStore(stored, () =>
      scheduler.sleep(scheduler.below(15)).then(() => store !== this.store && NEVER),
    );
    this.store = store;
    this.reportCommits(stored);
    this.service = new SyncService(store, {
      secret: 'secret',
      now: () => scheduler.now,
      newId: scheduler.newId,
    });
    this.routes = new Map();
    const route =
      (method) =>
      (path, ...rest) =>
        this.routes.set(`${method} ${path}`, rest.at(-1));
    addSyncRoutes({ put: route('PUT'), post: route('POST'), delete: route('DELETE') }, this.service);
    for (const close of this.sockets) close();
  }

  changesIn(campaign) {
    return changesOf(this.store.stored.get(campaign));
  }

  private reportCommits(stored) {
    stored.set = (campaign, after) => {
      const before = new Set(changesOf(stored.get(campaign)));
      this.committed(
        [...before],
        changesOf(after).filter((change) => !before.has(change)),
      );
      return Map.prototype.set.call(stored, campaign, after);
    };
  }

  async answer({ method, path, token, body }) {
    const { store } = this;
    const campaign = /campaigns\/(\w+)/.exec(path)?.[1];
    const handle = this.routes.get(`${method} /${path.replace(/campaigns\/\w+/, 'campaigns/:campaign')}`);
    try {
      const reply = await handle({
        params: { campaign },
        headers: { authorization: `Bearer ${token}` },
        socket: {},
        body,
      });
      for (const answer of reply.answers ?? []) {
        const change = body.changes.find(({ id }) => id === answer.id);
        if (answer.status !== 'later' || change.type !== FUTURE_TYPE) continue;
        await store.write(
          campaign,
          async (writer) =>
            (await writer.known([change.id])).size || storeChanges(writer, [change], this.scheduler.now),
        );
        answer.status = 'stored';
      }
      return { status: 200, text: JSON.stringify(reply) };
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      return {
        status: error.status,
        text: JSON.stringify({ error: { code: error.code, message: error.message } }),
      };
    }
  }
}
