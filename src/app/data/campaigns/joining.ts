import { campaignIdOf, deviceIdOf, inviteIdOf } from '../../../domain/campaign/roster/ids.js';
import { closing } from '../../../domain/campaign/roster/invite-commands.js';
import { seatDevice } from '../../../domain/campaign/roster/member-commands.js';
import { fail, ok, type Result } from '../../../domain/result.js';
import { writeInviteCode, type InviteLink } from '../../../sync/invite-code.js';
import { ServerError } from '../../../sync/server-error.js';
import {
  MIN_BATCH_CHARS,
  type InviteReply,
  type SeatRequestStatus,
  type SeatsReply,
} from '../../../sync/wire.js';
import type { CampaignSession } from '../session/campaign-session.js';
import type { Database } from '../storage/database.js';
import { finishRemoval } from '../storage/removal.js';
import type { Seat } from '../storage/rows.js';
import { catchAsResult } from '../storage/storage-errors.js';
import { hasUnsent } from '../storage/unsent.js';
import type { Environment } from '../sync/environment.js';
import { TOKEN_LENGTH } from './owner-seat.js';

export type ServerLink = InviteLink & { readonly server: string };
export type Invitation = ServerLink & InviteReply;

export interface SeatAnswer {
  readonly status: SeatRequestStatus;
  /** The requesting device's id, which lets the GM tell its request from others. */
  readonly device: string;
}

/** Turns an invite into a seat on this device. */
export class Joining {
  constructor(
    private readonly db: Database,
    private readonly environment: Environment,
    /** Opens a campaign that this device already has. */
    private readonly open: (campaign: string) => Promise<CampaignSession | undefined>,
  ) {}

  lookAt(link: ServerLink): Promise<Result<Invitation>> {
    return catchAsResult(async () => {
      const reply = await this.environment.connect(link.server).lookAtInvite(writeInviteCode(link));
      return ok({ ...reply, ...link });
    });
  }

  /** A device that already has the campaign keeps its copy, and its seat unless the invite names another. */
  accept(invitation: Invitation, name: string): Promise<Result<string>> {
    return catchAsResult(async () => {
      const { campaign: id, server, seat: offered } = invitation;
      await finishRemoval(this.db, id);
      const present = await this.db.seats.one(id);
      const member = offered?.id ?? present?.member;
      const keeps = present?.member === member;
      if (present && !keeps && !present.detached && (await hasUnsent(this.db, id)))
        return fail(
          'unsent-changes',
          'This device has changes that its present seat has not synced yet. Sync them first.',
        );

      const joining = {
        code: writeInviteCode(invitation),
        name,
        device: await this.environment.deviceLabel(),
      };
      const join = async (token: string): Promise<Pick<Seat, 'token' | 'member'>> => {
        const reply = await this.environment.connect(server).join({ ...joining, member }, token);
        return { token, member: reply.member };
      };
      // An attempt whose reply was lost may have registered the spare token, and a GM may have removed it.
      const joinWithSpareToken = async (): ReturnType<typeof join> => {
        const purpose = `join/${offered?.id ?? 'new'}/${id}`;
        const spare = await this.spareToken(purpose, present?.token);
        return join(spare).catch(ifRemoved(async () => join(await this.spareToken(purpose, spare))));
      };
      // A removed device's token never works again, but a link to its seat accepts a new token.
      const seated = await (present && keeps
        ? join(present.token).catch(offered && ifRemoved(joinWithSpareToken))
        : joinWithSpareToken());

      await this.takeSeat(invitation, { ...seated, joining });
      return ok(id);
    });
  }

  /** The players whose seats can be asked for with this invite. */
  seats(link: ServerLink): Promise<Result<SeatsReply['seats']>> {
    return catchAsResult(async () =>
      ok(await this.environment.connect(link.server).seats(writeInviteCode(link))),
    );
  }

  /** Poll this method until a GM has answered. If the request is granted, this device takes the seat. */
  askForSeat(link: ServerLink, member: string): Promise<Result<SeatAnswer>> {
    return catchAsResult(async () => {
      await finishRemoval(this.db, link.campaign);
      const purpose = `ask/${member}/${link.campaign}`;
      const request = { code: writeInviteCode(link), member, device: await this.environment.deviceLabel() };
      const ask = async (
        spent: string | undefined,
      ): Promise<{ token: string; status: SeatRequestStatus }> => {
        const token = await this.spareToken(purpose, spent);
        return { token, status: await this.environment.connect(link.server).askForSeat(request, token) };
      };
      const { token, status } = await ask((await this.db.seats.one(link.campaign))?.token).catch(
        ifRemoved(async () => ask(await this.spareToken(purpose, undefined))),
      );
      if (status === 'granted') await this.takeSeat(link, { token, member, joining: undefined });
      // The server ties a refusal to the token, so the next request needs a new token.
      if (status === 'declined') await this.spareToken(purpose, token);
      return ok({ status, device: deviceIdOf(token) });
    });
  }

  /** Whether the link has the owner key of a campaign that its server no longer has. */
  async canHealWith({ campaign, server, ownerKey }: ServerLink): Promise<boolean> {
    if (!ownerKey || campaignIdOf(ownerKey) !== campaign) return false;
    const stranger = { campaign, token: this.environment.newId(TOKEN_LENGTH) };
    return this.environment
      .connect(server)
      .pull(stranger, [], MIN_BATCH_CHARS)
      .then(
        () => false,
        (error: unknown) => error instanceof ServerError && error.code === 'campaign-not-found',
      );
  }

  /** Heals the server from a GM's restored copy. The device seats itself, since no server can do so. */
  heal(link: ServerLink, session: CampaignSession): Promise<Result<string>> {
    return catchAsResult(async () => {
      const { token, member } = session.seat();
      const deviceLabel = await this.environment.deviceLabel();
      const seated = await session.run((context) => [
        ...(context.state.get('device', deviceIdOf(token)) ? [] : seatDevice(token, deviceLabel)(context)),
        ...(context.state.get('invite', inviteIdOf(link.secret)) ? [closing(inviteIdOf(link.secret))] : []),
      ]);
      if (!seated.ok) return seated;
      await session.store.offerUnverified();
      await this.takeSeat(link, { token, member });
      return ok(link.campaign);
    });
  }

  private async takeSeat(
    link: ServerLink,
    seated: Pick<Seat, 'token' | 'member' | 'joining'>,
  ): Promise<void> {
    const { campaign: id, server, ownerKey } = link;
    await (await this.open(id))?.sync.setAsideIfRemovedGm();
    await this.db.seats.update([id], (seat) => ({
      ...seat,
      ...seated,
      id,
      server,
      detached: undefined,
      serverKey: server === seat?.server ? seat.serverKey : undefined,
      ...(ownerKey !== undefined && campaignIdOf(ownerKey) === id && { ownerKey }),
    }));
  }

  /**
   * Returns a stored token other than `spent`. It is stored before use, so that a retry cannot create a
   * second member. `id` differs for each seat, because a token stays bound to the first seat that it gets.
   */
  private async spareToken(id: string, spent: string | undefined): Promise<string> {
    await this.db.device.update([id], (row) =>
      row && row.value !== spent ? undefined : { id, value: this.environment.newId(TOKEN_LENGTH) },
    );
    return String((await this.db.device.one(id))?.value);
  }
}

function ifRemoved<T>(instead: () => Promise<T>): (error: unknown) => Promise<T> {
  return (error) => {
    if (error instanceof ServerError && error.code === 'removed') return instead();
    throw error;
  };
}
