import type { Actor } from '../../src/domain/campaign/audience.js';
import type { CampaignState } from '../../src/domain/campaign/campaign-state.js';
import type { Change } from '../../src/domain/campaign/change.js';
import { runCommand, type Command } from '../../src/domain/campaign/command.js';
import { apiTokenIdOf } from '../../src/domain/campaign/commands/tokens.js';
import { ONLOOKER } from '../../src/domain/campaign/fight/turn-order.js';
import { deviceIdOf } from '../../src/domain/campaign/hash.js';
import { orAbandon } from '../../src/domain/result.js';
import { secureRandom } from '../../src/secure-random.js';
import type { Credentials } from '../../src/sync/server-client.js';
import type { CampaignReader, CampaignWriter, Store } from '../store/store.js';
import { FULL, record } from '../sync/accept-changes.js';
import { liveApiToken, standingOf } from '../sync/authenticate.js';
import { Ledger } from '../sync/ledger.js';
import { RequestError } from '../sync/request-error.js';
import type { SyncSettings } from '../sync/settings.js';
import { Replicas } from './replicas.js';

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
  private readonly replicas = new Replicas();

  constructor(
    private readonly store: Store,
    private readonly settings: SyncSettings,
  ) {}

  read<T>({ campaign, token }: Credentials, work: (visit: Visit) => Promise<T>): Promise<T> {
    return this.store.read(campaign, async (rows) => work(await this.begin(rows, token)));
  }

  write<T>({ campaign, token }: Credentials, work: (visit: WritingVisit) => Promise<T>): Promise<T> {
    return this.store.write(campaign, async (rows) => {
      const visit = await this.begin(rows, token);
      if (visit.actor === ONLOOKER) throw new RequestError(403, 'forbidden', 'This token can only look on.');
      return work({ ...visit, run: (command) => this.run(visit, command) });
    });
  }

  private async begin<Rows extends CampaignReader>(rows: Rows, token: string): Promise<Visit<Rows>> {
    const caller = await callerWith(rows, token);
    return { ...caller, rows, state: () => this.replicas.stateFor(rows, caller.actor) };
  }

  private async run(visit: Visit<CampaignWriter>, command: Command): Promise<Change[]> {
    const { settings } = this;
    const { actor, rows } = visit;
    const scene = { actor, now: settings.now(), newId: () => settings.newId(), random: secureRandom };
    const changes = orAbandon(runCommand(command, { ...scene, state: await visit.state() }));
    if (((await rows.standing())?.size ?? 0) + JSON.stringify(changes).length > settings.maxCampaignSize)
      throw new RequestError(403, FULL.code, FULL.message);
    await record(rows, changes);
    return changes;
  }
}

async function callerWith(rows: CampaignReader, token: string): Promise<Caller> {
  const ledger = new Ledger(rows);
  const made = await liveApiToken(ledger, apiTokenIdOf(token));
  const device = made ? undefined : await ledger.get('device', deviceIdOf(token));
  const key = made ?? (device?.removed ? undefined : device);
  const member = key && (await ledger.get('member', key.member));
  if (member && !member.removed) return { actor: made?.onlooker ? ONLOOKER : member, via: key.id };
  if (!(await standingOf(rows)))
    throw new RequestError(404, 'not-found', 'This server has no such campaign.');
  throw new RequestError(
    401,
    'invalid-token',
    'That token is not one of this campaign’s, or it was revoked.',
  );
}
