import type { Actor } from '../../src/domain/changes/audience.js';
import type { CampaignState } from '../../src/domain/changes/campaign-state.js';
import type { Change } from '../../src/domain/changes/change.js';
import { runCommand, type Command } from '../../src/domain/changes/command.js';
import { apiTokenIdOf } from '../../src/domain/campaign/roster/token-commands.js';
import { ONLOOKER } from '../../src/domain/campaign/encounter/queries/turn-order.js';
import { deviceIdOf } from '../../src/domain/changes/hash.js';
import { CLOCK_TOLERANCE } from '../../src/domain/changes/stamp.js';
import { orAbandon } from '../../src/domain/result.js';
import { secureRandom } from '../../src/secure-random.js';
import type { Credentials } from '../../src/sync/server-client.js';
import type { CampaignReader, CampaignWriter } from '../store/store.js';
import { hasRemovedDevice, liveApiToken, standingOf } from '../sync/authenticate.js';
import { rollLogOf, type Ledger } from '../sync/request-state.js';
import { record } from '../sync/store-changes.js';
import { RequestError } from '../sync/request-error.js';
import { Room } from '../sync/quota.js';
import type { SyncService } from '../sync/sync-service.js';

interface Caller {
  readonly actor: Actor;
  /** The id of the token, or of the device whose token it is. */
  readonly via: string;
}

/** One request's sight of a campaign: only what its caller may read. */
export interface Visit<Rows = CampaignReader> extends Caller {
  readonly rows: Rows;
  state(): Promise<CampaignState>;
}

export interface WritingVisit extends Visit<CampaignWriter> {
  /** Stores the command's changes as one action, and tells the devices. */
  run(command: Command): Promise<Change[]>;
}

/** Lets a program do what a device does, through the same commands. */
export class Visits {
  constructor(private readonly sync: SyncService) {}

  read<T>({ campaign, token }: Credentials, work: (visit: Visit) => Promise<T>): Promise<T> {
    return this.sync.store.read(campaign, async (rows) => work(await this.begin(rows, token)));
  }

  write<T>({ campaign, token }: Credentials, work: (visit: WritingVisit) => Promise<T>): Promise<T> {
    return this.sync.store.write(campaign, async (rows) => {
      const visit = await this.begin(rows, token);
      if (visit.actor === ONLOOKER) throw new RequestError(403, 'forbidden', 'This token can only look on.');
      return work({ ...visit, run: (command) => this.run(visit, command) });
    });
  }

  private async begin<Rows extends CampaignReader>(rows: Rows, token: string): Promise<Visit<Rows>> {
    const caller = await callerWith(this.sync.ledgerOf(rows), token);
    return { ...caller, rows, state: () => this.sync.states.stateFor(rows, caller.actor) };
  }

  private async run(visit: Visit<CampaignWriter>, command: Command): Promise<Change[]> {
    const { settings } = this.sync;
    const { actor, rows } = visit;
    const scene = { actor, now: settings.now(), newId: () => settings.newId(), random: secureRandom };
    // A new roll does not follow a stamp from a clock that is ahead, or one wrong clock would spread to all.
    const feeds = (await rows.feeds()).filter(
      ({ highestStamp }) => highestStamp <= scene.now + CLOCK_TOLERANCE,
    );
    const state = (await visit.state()).with([rollLogOf(feeds)]);
    const changes = orAbandon(runCommand(command, { ...scene, state }));
    await (await Room.of(rows, this.sync.ledgerOf(rows), actor, settings.maxCampaignSize)).takeAll(changes);
    await record(rows, changes, scene.now);
    return changes;
  }
}

async function callerWith(ledger: Ledger, token: string): Promise<Caller> {
  const made = await liveApiToken(ledger, apiTokenIdOf(token));
  const device = made ? undefined : await ledger.get('device', deviceIdOf(token));
  const key = made ?? (device && (await hasRemovedDevice(ledger, device.id)) ? undefined : device);
  const member = key && (await ledger.get('member', key.member));
  if (member && !member.removed) return { actor: made?.onlooker ? ONLOOKER : member, via: key.id };
  if (!(await standingOf(ledger.campaign)))
    throw new RequestError(404, 'not-found', 'This server has no such campaign.');
  throw new RequestError(
    401,
    'invalid-token',
    'That token is not one of this campaign’s, or it was revoked.',
  );
}
