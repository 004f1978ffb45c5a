import { inject, Injectable, type OnDestroy } from '@angular/core';
import { foundCampaign, type Founding } from '../../domain/campaign/commands/roster.js';
import type { Campaign } from '../../domain/campaign/entities.js';
import { ok, type Result } from '../../domain/result.js';
import { askForLastingStorage } from '../device/lasting-storage.js';
import { SURROUNDINGS } from './browser-surroundings.js';
import { CampaignSession } from './campaign-session.js';
import { hasUnsent } from './change-store.js';
import { DeviceStorage } from './device-storage.js';
import { foundersSeat } from './founders-seat.js';
import { reportingFailure } from './saving.js';
import { ViewKeeper, viewRowId } from './view-keeper.js';

export interface CampaignSummary {
  readonly id: string;
  /** Absent between joining and the first pull. */
  readonly campaign?: Campaign;
  /** The host of its server, if it is shared. */
  readonly host?: string;
  readonly detached: boolean;
  readonly lastBackup?: number;
}

export function backupNoteOf(campaign: string): string {
  return `backup/${campaign}`;
}

/** The campaigns on this device, and the ways to get another. */
@Injectable({ providedIn: 'root' })
export class Campaigns implements OnDestroy {
  private readonly storage = inject(DeviceStorage);
  private readonly database = this.storage.database;
  private readonly surroundings = inject(SURROUNDINGS);
  private readonly sessions = new Map<string, Promise<CampaignSession>>();

  async list(): Promise<CampaignSummary[]> {
    const db = await this.database;
    const summaries = (await db.seats.find({ where: {} })).map(async ({ id, server, detached }) => {
      await new ViewKeeper(db, id).recover();
      const row = await db.campaigns.one(viewRowId(id, 'campaign', id));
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
    return (await (await this.database).device.one(backupNoteOf(id)))?.value as number | undefined;
  }

  async open(id: string): Promise<CampaignSession | undefined> {
    const db = await this.database;
    const seat = await db.seats.one(id);
    if (seat && !this.sessions.has(id)) {
      const session = new CampaignSession(db, seat, this.surroundings);
      this.sessions.set(
        id,
        session.load().then(() => session),
      );
    }
    return this.sessions.get(id);
  }

  /** Opens the shared campaigns that have changes waiting, which makes them sync in the background. */
  async resumeWaiting(): Promise<void> {
    const db = await this.database;
    for (const { id, server, detached } of await db.seats.find({ where: {} })) {
      if (server && !detached && (await hasUnsent(db, id))) await this.open(id);
    }
  }

  /** After sleep, the database and sockets may be dead, and other tabs' messages missed. */
  async wake(): Promise<void> {
    if (!(await this.storage.check())) return;
    const sessions = await Promise.all(this.sessions.values());
    await Promise.all(sessions.flatMap((session) => [session.load(), session.sync.wake()]));
  }

  create(founding: Omit<Founding, 'token'>): Promise<Result<string>> {
    return reportingFailure(async () => {
      const seat = foundersSeat(this.surroundings);
      await (await this.database).seats.put(seat);
      const session = (await this.open(seat.id)) as CampaignSession;
      const { deviceLabel } = this.surroundings;
      const founded = await session.run(foundCampaign({ ...founding, token: seat.token, deviceLabel }));
      void askForLastingStorage();
      return founded.ok ? ok(seat.id) : founded;
    });
  }

  ngOnDestroy(): void {
    for (const session of this.sessions.values()) void session.then(({ sync }) => sync.stop());
  }
}
