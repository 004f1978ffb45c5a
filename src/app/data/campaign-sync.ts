import { computed, signal } from '@angular/core';
import type { Role } from '../../domain/campaign/audience.js';
import { canonicalJson } from '../../domain/campaign/hash.js';
import { ok, type Problem, type Result } from '../../domain/result.js';
import { foundingOf } from '../../sync/exchange.js';
import { LONGEST_RETRY, SyncLoop, type SyncStatus } from '../../sync/sync-loop.js';
import { LEAST_ROOM } from '../../sync/wire.js';
import type { ChangeStore } from './change-store.js';
import { Queue } from './queue.js';
import { isShared, type Seat, type SyncedRow } from './rows.js';
import { reportingFailure } from './saving.js';
import type { Surroundings } from './surroundings.js';

export interface CampaignSyncParts {
  readonly store: ChangeStore;
  readonly surroundings: Surroundings;
  seat(): Seat;
  role(): Role;
  updateSeat(fields: Partial<Seat>): Promise<Result<void>>;
  /** Called after each exchange that went through. */
  caughtUp(): void;
}

/** Syncs a shared campaign while it is on screen, has changes waiting or has just moved, and says how that is going. */
export class CampaignSync {
  readonly waiting = signal(0);
  readonly refused = signal<readonly SyncedRow[]>([]);

  /** How far the server's clock is ahead of this device's. */
  readonly clockError = signal(0);

  private readonly reported = signal<SyncStatus>({ state: 'connecting' });

  readonly status = computed((): SyncStatus => {
    const { detached } = this.parts.seat();
    return detached ? { state: 'detached', problem: detached } : this.reported();
  });

  private running: { readonly loop: SyncLoop; readonly seat: string } | undefined;
  private screens = 0;
  /** Where an exchange last went through. After a move, the new server may lack what that one confirmed. */
  private lastServer: string | undefined;
  private readonly tallies = new Queue();

  constructor(private readonly parts: CampaignSyncParts) {}

  /** For as long as a screen shows the campaign. Returns the way to let go. */
  keepLive(): () => void {
    const count = (screens: number): void => {
      this.screens += screens;
      this.startOrStop();
    };
    count(1);
    return () => count(-1);
  }

  /** Call after a write. */
  async nudge(): Promise<void> {
    // What goes out must not wait for a count that only the status needs.
    const exchange = this.running?.loop.nudge();
    await this.tally();
    await exchange;
  }

  async wake(): Promise<void> {
    await this.running?.loop.wake();
  }

  /** Offers the refused changes again, and asks again after a removal. */
  async retry(): Promise<Result<void>> {
    if (this.status().state === 'detached') {
      this.stop();
      return this.parts.updateSeat({ detached: undefined });
    }
    this.running?.loop.forgetKeyRefusal();
    return reportingFailure(async () => {
      await this.parts.store.reoffer();
      return ok(await this.nudge());
    });
  }

  /** Has another server create the campaign if need be, and fails unless it then takes this device. */
  introduceTo(server: string, serverKey?: string): Promise<Result<void>> {
    const { id: campaign, member, token, ownerKey } = this.parts.seat();
    const [client, membership] = [this.parts.surroundings.connect(server), { campaign, member, token }];
    return reportingFailure(async () => {
      const changes = await foundingOf(this.parts.store, membership);
      if (ownerKey) await client.create(membership, { ownerKey, serverKey, changes });
      await client.pull(membership, [], LEAST_ROOM);
      return ok(undefined);
    });
  }

  dismissRefused(): Promise<Result<void>> {
    return reportingFailure(async () => {
      await this.parts.store.dismiss(this.refused());
      return ok(await this.tally());
    });
  }

  /** Never rejects: if storage fails, the exchange says so. */
  async tally(): Promise<void> {
    const { store } = this.parts;
    // Before sharing, everything is waiting, and counting it after each roll would grow ever slower.
    if (!this.parts.seat().server) return;
    const count = async (): Promise<void> => {
      const [pending, refused] = await Promise.all([store.rowsWith('pending'), store.rowsWith('refused')]);
      this.waiting.set(pending.length);
      this.refused.set(refused.filter(({ error }) => !error?.dismissed));
    };
    await this.tallies.run(count).catch(() => undefined);
    this.startOrStop();
  }

  stop(): void {
    this.running?.loop.stop();
    this.running = undefined;
  }

  private startOrStop(): void {
    const { inviteSecret, ...seat } = this.parts.seat();
    const hasMoved = (this.lastServer ?? seat.server) !== seat.server;
    const isWanted = isShared(seat) && (this.screens > 0 || this.waiting() > 0 || hasMoved);
    if (!isWanted || this.running?.seat !== canonicalJson(seat)) this.stop();
    if (!isWanted || this.running) return;
    this.reported.set({ state: 'connecting' });
    this.running = { loop: this.loopFor(seat, seat.server), seat: canonicalJson(seat) };
    void this.running.loop.nudge();
  }

  /** The seat's mark decides for every tab. If it could not be stored, or was lifted at once, this one asks again. */
  private detach(loop: SyncLoop, problem: Problem): void {
    void this.parts.updateSeat({ detached: problem });
    this.parts.surroundings.clock.after(LONGEST_RETRY, () => {
      if (this.running?.loop !== loop) return;
      this.stop();
      void this.tally();
    });
  }

  private loopFor(seat: Seat, server: string): SyncLoop {
    const { parts } = this;
    const client = parts.surroundings.connect(server);
    const loop: SyncLoop = new SyncLoop({
      membership: { ...seat, campaign: seat.id, role: () => parts.role() },
      store: parts.store,
      server: client,
      clock: parts.surroundings.clock,
      report: (status) => {
        if (status.state === 'detached') this.detach(loop, status.problem);
        if (status.state === 'online') {
          this.lastServer = server;
          if (client.serverTime) this.clockError.set(client.serverTime - parts.surroundings.now());
          parts.caughtUp();
        }
        // The counts come first, so that "Synced" never shows beside changes that are waiting.
        void this.tally().then(() => (this.running?.loop ?? loop) === loop && this.reported.set(status));
      },
    });
    return loop;
  }
}
