import { campaignIdOf } from '../../domain/campaign/hash.js';
import { fail, ok, type Result } from '../../domain/result.js';
import { writeInviteCode, type InviteLink } from '../../sync/invite-code.js';
import { ServerError } from '../../sync/server-error.js';
import type { InviteReply } from '../../sync/wire.js';
import { hasUnsent } from './unsent.js';
import type { Database } from './database.js';
import { TOKEN_LENGTH } from './founders-seat.js';
import { finishRemoval } from './removal.js';
import type { Seat } from './rows.js';
import { reportingFailure } from './saving.js';
import type { Surroundings } from './surroundings.js';

export type Invitation = InviteLink & InviteReply & { readonly server: string };

/** Turns an invite into a seat on this device. */
export class Joining {
  constructor(
    private readonly db: Database,
    private readonly surroundings: Surroundings,
  ) {}

  lookAt(link: InviteLink & { readonly server: string }): Promise<Result<Invitation>> {
    return reportingFailure(async () => {
      const reply = await this.surroundings.connect(link.server).lookAtInvite(writeInviteCode(link));
      return ok({ ...reply, ...link });
    });
  }

  /** A device that has the campaign keeps its copy, and its seat unless the invite is to another. */
  accept(invitation: Invitation, name: string): Promise<Result<string>> {
    return reportingFailure(async () => {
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

      const joining = { code: writeInviteCode(invitation), name, device: this.surroundings.deviceLabel };
      const join = async (token: string): Promise<Pick<Seat, 'token' | 'member'>> => {
        const reply = await this.surroundings.connect(server).join({ ...joining, member }, token);
        return { token, member: reply.member };
      };
      // A try whose reply was lost may have seated the spare token, and the GM removed it since.
      const anew = async (): ReturnType<typeof join> => {
        const purpose = `join/${offered?.id ?? 'new'}/${id}`;
        const spare = await this.spareToken(purpose, present?.token);
        return join(spare).catch(ifRemoved(async () => join(await this.spareToken(purpose, spare))));
      };
      // A removed device's token is dead for good, but a link to its seat takes another.
      const seated = await (present && keeps
        ? join(present.token).catch(offered && ifRemoved(anew))
        : anew());

      const isOwner = invitation.ownerKey !== undefined && campaignIdOf(invitation.ownerKey) === id;
      const fields = {
        ...seated,
        id,
        server,
        joining,
        detached: undefined,
        serverKey: server === present?.server ? present.serverKey : undefined,
        ...(isOwner && { ownerKey: invitation.ownerKey }),
      };
      await this.db.seats.update([id], (seat) => ({ ...seat, ...fields }));
      return ok(id);
    });
  }

  /** Stored before it is sent, so that trying again cannot make a second member. Each seat has its own, since a token keeps the first that it gets. */
  private async spareToken(id: string, spent: string | undefined): Promise<string> {
    await this.db.device.update([id], (row) =>
      row && row.value !== spent ? undefined : { id, value: this.surroundings.newId(TOKEN_LENGTH) },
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
