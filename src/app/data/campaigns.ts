import { inject, Injectable, type OnDestroy } from '@angular/core';
import { nanoid } from 'nanoid';
import { foundCampaign, type Founding } from '../../domain/campaign/commands/roster.js';
import type { Campaign } from '../../domain/campaign/entities.js';
import { campaignIdOf, memberIdOf } from '../../domain/campaign/hash.js';
import { ok, type Result } from '../../domain/result.js';
import { writeInviteCode, type InviteCode } from '../../sync/invite-code.js';
import type { InviteReply } from '../../sync/wire.js';
import { CONNECT } from './browser-server.js';
import { CampaignSession } from './campaign-session.js';
import { DeviceStorage } from './device-storage.js';
import { reportingFailure } from './saving.js';
import { ViewKeeper, viewRowId } from './view-keeper.js';

export interface CampaignSummary {
  readonly id: string;
  /** Absent between joining and the first pull. */
  readonly campaign?: Campaign;
  readonly shared: boolean;
}

/** The campaigns on this device, and the ways to get another. */
@Injectable({ providedIn: 'root' })
export class Campaigns implements OnDestroy {
  private readonly database = inject(DeviceStorage).database;
  private readonly connect = inject(CONNECT);
  private readonly sessions = new Map<string, Promise<CampaignSession>>();

  async list(): Promise<CampaignSummary[]> {
    const db = await this.database;
    const summaries = (await db.seats.find({ where: {} })).map(async ({ id, server }) => {
      await new ViewKeeper(db, id).recover();
      const row = await db.campaigns.one(viewRowId(id, 'campaign', id));
      return { id, campaign: row?.view.value as Campaign | undefined, shared: server !== undefined };
    });
    // A seat with neither campaign nor server is left over from a creation that failed.
    return (await Promise.all(summaries))
      .filter(({ campaign, shared }) => campaign ?? shared)
      .sort((a, b) => (b.campaign?.created ?? 0) - (a.campaign?.created ?? 0));
  }

  async open(id: string): Promise<CampaignSession | undefined> {
    const db = await this.database;
    const seat = await db.seats.one(id);
    if (seat && !this.sessions.has(id)) {
      const session = new CampaignSession(db, seat, this.connect);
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
    for (const { id, server } of await db.seats.find({ where: {} })) {
      const search = { where: { campaign: id, status: 'pending' }, orderBy: ['feed'], limit: 1 } as const;
      const waiting = server ? await Promise.all([db.changes.find(search), db.rolls.find(search)]) : [];
      if (waiting.flat().length > 0) await this.open(id);
    }
  }

  /** After sleep, sockets may be dead and other tabs' messages missed. */
  async wake(): Promise<void> {
    const sessions = await Promise.all(this.sessions.values());
    await Promise.all(sessions.flatMap((session) => [session.load(), session.sync.wake()]));
  }

  create(founding: Omit<Founding, 'token'>): Promise<Result<string>> {
    return reportingFailure(async () => {
      const [ownerKey, token] = [nanoid(32), nanoid(32)];
      const seat = { id: campaignIdOf(ownerKey), member: memberIdOf(token), token, ownerKey };
      await (await this.database).seats.put(seat);
      const session = (await this.open(seat.id)) as CampaignSession;
      const founded = await session.run(foundCampaign({ ...founding, token: seat.token }));
      return founded.ok ? ok(seat.id) : founded;
    });
  }

  lookAtInvite(server: string, code: InviteCode): Promise<Result<InviteReply>> {
    return reportingFailure(async () => ok(await this.connect(server).lookAtInvite(writeInviteCode(code))));
  }

  join(server: string, code: InviteCode, name: string): Promise<Result<string>> {
    return reportingFailure(async () => {
      const db = await this.database;
      // The token is stored before it is sent, so that trying again cannot make a second member.
      const key = `join/${code.campaign}`;
      await db.device.update([key], (row) => (row ? undefined : { id: key, value: nanoid(32) }));
      const token = String((await db.device.one(key))?.value);
      const { member } = await this.connect(server).join(writeInviteCode(code), name, token);
      await db.seats.update([code.campaign], (seat, id) =>
        seat ? undefined : { id, member, token, server },
      );
      return ok(code.campaign);
    });
  }

  ngOnDestroy(): void {
    for (const session of this.sessions.values()) void session.then(({ sync }) => sync.stop());
  }
}
