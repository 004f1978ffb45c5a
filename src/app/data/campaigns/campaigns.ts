import { inject, Injectable, signal, type OnDestroy } from '@angular/core';
import type { Founding } from '../../../domain/campaign/roster/campaign-commands.js';
import type { Campaign } from '../../../domain/campaign/roster/campaign-kind.js';
import type { Command } from '../../../domain/changes/command.js';
import { fail, ok, type Result } from '../../../domain/result.js';
import { requestPersistentStorage } from '../../device/persistent-storage.js';
import { CampaignSession } from '../session/campaign-session.js';
import type { Database } from '../storage/database.js';
import { DeviceStorage } from '../storage/device-storage.js';
import { finishRemoval, finishRemovals, abortableDatabase, removeCampaign } from '../storage/removal.js';
import { lastBackupKey, isShared } from '../storage/rows.js';
import { catchAsResult } from '../storage/storage-errors.js';
import { countUnsent } from '../storage/unsent.js';
import { ViewStore, viewRowId } from '../storage/view-store.js';
import { ENVIRONMENT } from '../sync/browser-environment.js';
import { createOwnerSeat } from './owner-seat.js';

export interface CampaignSummary {
  readonly id: string;
  /** Absent between joining and the first pull. */
  readonly campaign?: Campaign;
  /** The host of the campaign's server, if the campaign is shared. */
  readonly host?: string;
  readonly detached: boolean;
  readonly lastBackup?: number;
}

interface Opened {
  readonly session: CampaignSession;
  readonly loaded: Promise<void>;
  readonly lease: AbortController;
}

/** Lists, opens, creates and removes the campaigns on this device. */
@Injectable({ providedIn: 'root' })
export class Campaigns implements OnDestroy {
  private readonly storage = inject(DeviceStorage);
  private readonly environment = inject(ENVIRONMENT);
  private readonly opened = new Map<string, Opened>();
  private watched: Promise<Database> | undefined;
  private readonly closed = new WeakSet<CampaignSession>();

  /** Incremented whenever any tab removes a campaign from this device. */
  readonly removals = signal(0);

  private get database(): Promise<Database> {
    return (this.watched ??= this.storage.database.then((db) => {
      db.seats.watchDeletions((id) => this.forget(id));
      return db;
    }));
  }

  isRemoved(session: CampaignSession): boolean {
    return this.removals() > 0 && this.closed.has(session);
  }

  async list(): Promise<CampaignSummary[]> {
    if (await this.storage.isUnused()) return [];
    const db = await this.database;
    const summaries = (await db.seats.find({ where: {} })).map(async ({ id, server, detached }) => {
      await new ViewStore(db, id).recover();
      const row = await db.views.one(viewRowId(id, 'campaign', id));
      return {
        id,
        campaign: row?.view.value as Campaign | undefined,
        host: server && new URL(server).host,
        detached: detached !== undefined,
        lastBackup: await this.lastBackup(id),
      };
    });
    // A seat with neither campaign nor server is left over from a creation that failed.
    return (await Promise.all(summaries))
      .filter(({ campaign, host }) => campaign ?? host)
      .sort((a, b) => (b.campaign?.created ?? 0) - (a.campaign?.created ?? 0));
  }

  async lastBackup(id: string): Promise<number | undefined> {
    return (await (await this.database).device.one(lastBackupKey(id)))?.value as number | undefined;
  }

  async open(id: string): Promise<CampaignSession | undefined> {
    const db = await this.database;
    const seat = await db.seats.one(id);
    if (!seat) {
      // Finish any interrupted removal, so that restoring a backup does not find leftover rows.
      await finishRemoval(db, id);
      return undefined;
    }
    if (!this.opened.has(id)) {
      const lease = new AbortController();
      const session = new CampaignSession(abortableDatabase(db, lease.signal), seat, this.environment);
      this.opened.set(id, { session, loaded: session.load(), lease });
    }
    const { session, loaded } = this.opened.get(id) as Opened;
    await loaded;
    return session;
  }

  /**
   * Opens every shared campaign, which starts its sync, and finishes interrupted removals. A campaign that is
   * not on screen syncs too, because its server may need this device's copy in order to heal.
   */
  async resume(): Promise<void> {
    if (await this.storage.isUnused()) return;
    const db = await this.database;
    for (const { id } of (await db.seats.find({ where: {} })).filter(isShared)) await this.open(id);
    await finishRemovals(db);
  }

  /** Reloads and reconnects open campaigns after sleep, which can drop sockets and cross-tab messages. */
  async wake(): Promise<void> {
    if (await this.storage.isUnused()) return;
    const { seats } = await this.database;
    const waking = [...this.opened].map(async ([id, { session, loaded }]) => {
      await loaded;
      if (await seats.one(id)) await Promise.all([session.load(), session.sync.wake()]);
      else this.forget(id);
    });
    // Storage errors are ignored here, because the next action or sync reports them.
    await Promise.allSettled(waking);
  }

  /** Creates a campaign and runs the `setup` commands on it. If a command fails, the campaign is removed. */
  create(founding: Omit<Founding, 'token'>, setup: readonly Command[] = []): Promise<Result<string>> {
    return catchAsResult(async () => {
      // Only making a campaign needs these commands, so the start does without them.
      const { foundCampaign } = await import('../../../domain/campaign/roster/campaign-commands.js');
      const { environment } = this;
      const [db, seat] = [await this.database, createOwnerSeat(environment)];
      await db.seats.put(seat);
      const session = (await this.open(seat.id)) as CampaignSession;
      const deviceLabel = await environment.deviceLabel();
      for (const command of [foundCampaign({ ...founding, token: seat.token, deviceLabel }), ...setup]) {
        const done = await session.run(command);
        if (done.ok) continue;
        await removeCampaign(db, seat.id);
        return done;
      }
      void requestPersistentStorage();
      return ok(seat.id);
    });
  }

  /** How many of a campaign's changes and rolls no server is known to have. */
  async unsent(id: string): Promise<number> {
    return countUnsent(await this.database, id);
  }

  /** Removes a campaign from this device, unless it has more than `agreedLoss` unsent changes. */
  remove(id: string, agreedLoss: number): Promise<Result<void>> {
    return catchAsResult(async () => {
      if ((await this.unsent(id)) > agreedLoss)
        return fail('unsent-changes', 'Not removed: it has just been changed, perhaps in another tab.');
      return ok(await removeCampaign(await this.database, id));
    });
  }

  ngOnDestroy(): void {
    for (const { session, loaded } of this.opened.values()) void loaded.then(() => session.sync.close());
  }

  /** Closes a removed campaign's session, and blocks its writes so a running sync cannot restore rows. */
  private forget(id: string): void {
    const opened = this.opened.get(id);
    this.opened.delete(id);
    opened?.lease.abort(new Error('The campaign was removed from this device'));
    opened?.session.sync.close();
    if (opened) this.closed.add(opened.session);
    this.removals.update((count) => count + 1);
  }
}
