import { ONLOOKER } from '../../src/domain/campaign/encounter/queries/turn-order.js';
import { deviceIdOf } from '../../src/domain/campaign/roster/ids.js';
import { apiTokenIdOf } from '../../src/domain/campaign/roster/token-commands.js';
import { runCommand } from '../../src/domain/campaign/run-command.js';
import type { Actor } from '../../src/domain/changes/audience.js';
import type { CampaignState } from '../../src/domain/changes/campaign-state.js';
import type { Change } from '../../src/domain/changes/change.js';
import type { Command } from '../../src/domain/changes/command.js';
import { CLOCK_TOLERANCE } from '../../src/domain/changes/stamp.js';
import { unwrap } from '../../src/domain/result.js';
import { secureRandom } from '../../src/secure-random.js';
import type { Credentials } from '../../src/sync/server-client.js';
import type { CampaignReader, CampaignWriter } from '../store/store.js';
import { hasRemovedDevice, liveApiToken, liveCampaignOf } from '../sync/authenticate.js';
import { Quota } from '../sync/quota.js';
import { RequestError } from '../sync/request-error.js';
import { rollLogOf, type RequestState } from '../sync/request-state.js';
import { storeChanges } from '../sync/store-changes.js';
import type { SyncService } from '../sync/sync-service.js';

interface Caller {
  readonly actor: Actor;
  /** The id of the API token or device that authenticated the request. */
  readonly via: string;
}

/** One API request's access to a campaign. `state` holds only what the caller may read; `rows` holds all. */
export interface ApiRequest<Rows = CampaignReader> extends Caller {
  readonly rows: Rows;
  state(): Promise<CampaignState>;
}

export interface WritingApiRequest extends ApiRequest<CampaignWriter> {
  /** Stores the command's changes as one action, and tells the devices. */
  run(command: Command): Promise<Change[]>;
}

/** Authenticates HTTP API requests, and runs them through the same commands that a device uses. */
export class ApiRequests {
  constructor(private readonly sync: SyncService) {}

  read<T>({ campaign, token }: Credentials, work: (request: ApiRequest) => Promise<T>): Promise<T> {
    return this.sync.store.read(campaign, async (rows) => work(await this.begin(rows, token)));
  }

  write<T>({ campaign, token }: Credentials, work: (request: WritingApiRequest) => Promise<T>): Promise<T> {
    return this.sync.store.write(campaign, async (rows) => {
      const request = await this.begin(rows, token);
      if (request.actor === ONLOOKER)
        throw new RequestError(403, 'forbidden', 'This token can only look on.');
      return work({ ...request, run: (command) => this.run(request, command) });
    });
  }

  private async begin<Rows extends CampaignReader>(rows: Rows, token: string): Promise<ApiRequest<Rows>> {
    const caller = await callerWith(this.sync.requestStateOf(rows), token);
    return { ...caller, rows, state: () => this.sync.states.stateFor(rows, caller.actor) };
  }

  private async run(request: ApiRequest<CampaignWriter>, command: Command): Promise<Change[]> {
    const { settings } = this.sync;
    const { actor, rows } = request;
    const context = { actor, now: settings.now(), newId: () => settings.newId(), random: secureRandom };
    // Ignore stamps from the future, or one wrong clock would push every later roll's stamp ahead.
    const feeds = (await rows.feeds()).filter(
      ({ highestStamp }) => highestStamp <= context.now + CLOCK_TOLERANCE,
    );
    const state = (await request.state()).with([rollLogOf(feeds)]);
    const changes = unwrap(runCommand(command, { ...context, state }));
    await (
      await Quota.of(rows, this.sync.requestStateOf(rows), actor, settings.maxCampaignSize)
    ).takeAll(changes);
    await storeChanges(rows, changes, context.now);
    return changes;
  }
}

async function callerWith(requestState: RequestState, token: string): Promise<Caller> {
  const made = await liveApiToken(requestState, apiTokenIdOf(token));
  const device = made ? undefined : await requestState.get('device', deviceIdOf(token));
  const key = made ?? (device && (await hasRemovedDevice(requestState, device.id)) ? undefined : device);
  const member = key && (await requestState.get('member', key.member));
  if (member && !member.removed) return { actor: made?.onlooker ? ONLOOKER : member, via: key.id };
  if (!(await liveCampaignOf(requestState.campaign)))
    throw new RequestError(404, 'not-found', 'This server has no such campaign.');
  throw new RequestError(
    401,
    'invalid-token',
    'That token is not one of this campaign’s, or it was revoked.',
  );
}
