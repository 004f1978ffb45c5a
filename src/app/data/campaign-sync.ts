import { signal } from '@angular/core';
import { ok, type Result } from '../../domain/result.js';
import { SyncLoop, type SyncStatus } from '../../sync/sync-loop.js';
import { browserClock, type Connect } from './browser-server.js';
import type { ChangeStore } from './change-store.js';
import { Queue } from './queue.js';
import type { Seat, SyncedRow } from './rows.js';
import { reportingFailure } from './saving.js';

/** Syncs a shared campaign while it is on screen or has changes waiting, and says how that is going. */
export class CampaignSync {
  readonly status = signal<SyncStatus>({ state: 'connecting' });
  readonly waiting = signal(0);
  readonly refused = signal<readonly SyncedRow[]>([]);

  /** How far the server's clock is ahead of this device's. */
  readonly clockError = signal(0);

  private loop: SyncLoop | undefined;
  private screens = 0;
  private readonly tallies = new Queue();

  constructor(
    private readonly seat: () => Seat,
    private readonly store: ChangeStore,
    private readonly connect: Connect,
    private readonly caughtUp: () => void,
  ) {}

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
    const exchange = this.loop?.nudge();
    await this.tally();
    await exchange;
  }

  async wake(): Promise<void> {
    await this.loop?.wake();
  }

  retryRefused(): Promise<Result<void>> {
    return reportingFailure(async () => {
      await this.store.retryRefused();
      return ok(await this.nudge());
    });
  }

  async tally(): Promise<void> {
    // Before sharing, everything is waiting, and counting it after each roll would grow ever slower.
    if (!this.seat().server) return;
    await this.tallies.run(async () => {
      const [pending, refused] = await Promise.all([
        this.store.rowsWith('pending'),
        this.store.rowsWith('refused'),
      ]);
      this.waiting.set(pending.length);
      this.refused.set(refused);
    });
    this.startOrStop();
  }

  stop(): void {
    this.loop?.stop();
    this.loop = undefined;
  }

  private startOrStop(): void {
    const { id: campaign, token, ownerKey, server } = this.seat();
    if (!server || !(this.screens > 0 || this.waiting() > 0)) {
      this.stop();
    } else if (!this.loop) {
      this.status.set({ state: 'connecting' });
      const client = this.connect(server);
      this.loop = new SyncLoop({
        membership: { campaign, token, ownerKey },
        store: this.store,
        server: client,
        clock: browserClock,
        report: (status) => {
          if (status.state === 'online' && client.serverTime)
            this.clockError.set(client.serverTime - Date.now());
          if (status.state === 'online') this.caughtUp();
          void this.tally().finally(() => this.status.set(status));
        },
      });
      void this.loop.nudge();
    }
  }
}
