import { publishDerived } from '../../src/domain/campaign/encounter/commands/publish-derived.js';
import { currentEncounter } from '../../src/domain/campaign/encounter/queries/current-encounter.js';
import { ONLOOKER } from '../../src/domain/campaign/encounter/queries/turn-order.js';
import { runCommand } from '../../src/domain/campaign/run-command.js';
import type { Actor } from '../../src/domain/changes/audience.js';
import type { CampaignState } from '../../src/domain/changes/campaign-state.js';
import { ROLL_LOG, type Change } from '../../src/domain/changes/change.js';
import type { Command } from '../../src/domain/changes/command.js';
import type { Kind, View } from '../../src/domain/changes/entity.js';
import { CLOCK_TOLERANCE } from '../../src/domain/changes/stamp.js';
import { ResultError, unwrap } from '../../src/domain/result.js';
import { secureRandom } from '../../src/secure-random.js';
import type { Credentials } from '../../src/sync/server-client.js';
import type { CampaignReader, CampaignWriter } from '../store/store.js';
import { Quota } from '../sync/quota.js';
import { RequestError } from '../sync/request-error.js';
import { rollLogOf } from '../sync/request-state.js';
import { storeChanges } from '../sync/store-changes.js';
import type { SyncService } from '../sync/sync-service.js';
import { callerWith, tokenIdsOf, type Caller, type TokenIds } from './caller.js';

/** Reads the GMs' state after a player's write, on a read budget that is neither the player's nor a GM's. */
const SERVER_AS_GM: Actor = { id: 'server', role: 'gm' };

/** One API request's access to a campaign. `state` holds only what the caller may read; `rows` holds all. */
export interface ApiRequest<Rows = CampaignReader> extends Caller {
  readonly rows: Rows;
  state(): Promise<CampaignState>;
  /** One entity as it was before this request wrote anything, folded from the changes of every audience. */
  view<K extends Kind>(kind: K, id: string): Promise<View<K>>;
}

export interface WritingApiRequest extends ApiRequest<CampaignWriter> {
  /**
   * Stores the command's changes as one action, and tells the devices. The command's state also gets
   * `moreViews`, for the kinds that `state` leaves out.
   */
  run(command: Command, moreViews?: readonly View[]): Promise<Change[]>;
}

/** Authenticates HTTP API requests, and runs them through the same commands that a device uses. */
export class ApiRequests {
  constructor(private readonly sync: SyncService) {}

  read<T>({ campaign, token }: Credentials, work: (request: ApiRequest) => Promise<T>): Promise<T> {
    return this.readAs(campaign, tokenIdsOf(token), work);
  }

  /** Like `read`, for a caller who has already shown that they hold the token with these ids. */
  readAs<T>(campaign: string, ids: TokenIds, work: (request: ApiRequest) => Promise<T>): Promise<T> {
    return this.sync.store.read(campaign, async (rows) => work(await this.begin(rows, ids)));
  }

  write<T>({ campaign, token }: Credentials, work: (request: WritingApiRequest) => Promise<T>): Promise<T> {
    return this.sync.store.write(campaign, async (rows) => {
      const request = await this.begin(rows, tokenIdsOf(token));
      if (request.actor === ONLOOKER)
        throw new RequestError(403, 'forbidden', 'This token can only look on.');
      const run: WritingApiRequest['run'] = async (command, moreViews) => {
        const changes = await this.store(rows, request.actor, await request.state(), command, moreViews);
        if (changes.some(({ entity }) => entity !== ROLL_LOG)) await this.storeDerived(request);
        return changes;
      };
      return work({ ...request, run });
    });
  }

  private async begin<Rows extends CampaignReader>(rows: Rows, ids: TokenIds): Promise<ApiRequest<Rows>> {
    const requestState = this.sync.requestStateOf(rows);
    const caller = await callerWith(requestState, ids);
    return {
      ...caller,
      rows,
      state: () => this.sync.states.stateFor(rows, caller.actor),
      view: (kind, id) => requestState.view(kind, id),
    };
  }

  private async store(
    rows: CampaignWriter,
    actor: Actor,
    state: CampaignState,
    command: Command,
    moreViews: readonly View[] = [],
  ): Promise<Change[]> {
    const { settings } = this.sync;
    const context = { actor, now: settings.now(), newId: () => settings.newId(), random: secureRandom };
    // Ignore stamps from the future, or one wrong clock would push every later roll's stamp ahead.
    const feeds = (await rows.feeds()).filter(
      ({ highestStamp }) => highestStamp <= context.now + CLOCK_TOLERANCE,
    );
    const changes = unwrap(
      runCommand(command, { ...context, state: state.with([rollLogOf(feeds), ...moreViews]) }),
    );
    if (changes.length === 0) return changes;
    await (
      await Quota.of(rows, this.sync.requestStateOf(rows), actor, settings.maxCampaignSize)
    ).takeAll(changes);
    await storeChanges(rows, changes, context.now);
    return changes;
  }

  /** Does what a GM's device does after each action, in a GM's name, since no such device may be online. */
  private async storeDerived(request: ApiRequest<CampaignWriter>): Promise<void> {
    const { rows, actor } = request;
    try {
      const own = await request.state();
      if (!currentEncounter(own)) return;
      const isGm = actor.role === 'gm';
      const state = isGm ? own : await this.sync.states.stateFor(rows, SERVER_AS_GM);
      const gm = isGm ? actor : state.list('member').find(({ role, removed }) => role === 'gm' && !removed);
      if (gm && !state.hasNewerChanges()) await this.store(rows, gm, state, publishDerived);
    } catch (error) {
      // A refusal here could tell a player how large the GM's secrets are. The next write or GM device catches up.
      if (!(error instanceof RequestError || error instanceof ResultError)) throw error;
    }
  }
}
