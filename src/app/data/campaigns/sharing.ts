import { computed } from '@angular/core';
import { announceMove } from '../../../domain/campaign/roster/campaign-commands.js';
import { deviceIdOf, inviteIdOf } from '../../../domain/campaign/roster/ids.js';
import { invitePlayers, isOpen, makeRecoveryCode } from '../../../domain/campaign/roster/invite-commands.js';
import type { Invite } from '../../../domain/campaign/roster/invite-kind.js';
import { UPDATE_NEEDED } from '../../../domain/campaign/run-command.js';
import { andThen, fail, ok, type Result } from '../../../domain/result.js';
import { RECOVERY_SECRET_PREFIX, writeInviteLink } from '../../../sync/invite-code.js';
import type { Credentials, ServerClient } from '../../../sync/server-client.js';
import type { CampaignSession } from '../session/campaign-session.js';
import { isShared } from '../storage/rows.js';
import { catchAsResult } from '../storage/storage-errors.js';

const NO_OWNER_KEY = fail(
  'no-owner-key',
  'Only the device that started the campaign, or one that was linked from it, can take it to a new server.',
);

/** A campaign's server operations other than syncing: invites, links, moving and deleting. */
export class Sharing {
  readonly deviceId = computed(() => deviceIdOf(this.session.seat().token));

  readonly isShared = computed(() => isShared(this.session.seat()));

  readonly openInvites = computed((): Invite[] => {
    const { state, sync } = this.session;
    const now = sync.now();
    return state()
      .list('invite')
      .filter((invite) => isOpen(invite, now));
  });

  /** This device's latest invite for players, while it is open. No other device knows its secret. */
  readonly invite = computed(() => {
    const { inviteSecret: secret = '' } = this.session.seat();
    const invite = this.openInvites().find(({ id }) => id === inviteIdOf(secret));
    return invite && this.isShared() ? { link: this.linkTo(secret), expiresAt: invite.expiresAt } : undefined;
  });

  constructor(private readonly session: CampaignSession) {}

  /** Makes a new invite and starts syncing with `server`, uploading the campaign if the server lacks it. */
  async share(server: string, serverKey?: string): Promise<Result<void>> {
    const { session } = this;
    const inviteSecret = session.environment.newId();
    const invited = await session.run(invitePlayers(inviteSecret, this.deviceId()));
    const key = serverKey ?? (server === session.server() ? session.seat().serverKey : undefined);
    return invited.ok
      ? session.updateSeat({ server, serverKey: key, inviteSecret, detached: undefined })
      : invited;
  }

  /**
   * Moves the campaign only after `server` has accepted it, because devices that follow a move cannot be
   * called back. The move is announced through the old server, if that is reachable.
   */
  async moveTo(server: string, serverKey?: string): Promise<Result<void>> {
    const { session } = this;
    if (session.needsUpdate()) return UPDATE_NEEDED;
    const introduced = await session.sync.registerWith(server, serverKey);
    if (!introduced.ok) return introduced.error.code === 'campaign-not-found' ? NO_OWNER_KEY : introduced;
    const from = session.server();
    if (from && from !== server) {
      const announced = await session.run(announceMove(from, server));
      if (!announced.ok) return announced;
      await session.sync.syncNow();
    }
    return this.share(server, serverKey);
  }

  /**
   * A link that gives another device a member's seat. The server creates the link, so it works at once. A
   * link to a GM's seat includes the owner key.
   */
  linkToSeat(member: string): Promise<Result<string>> {
    return this.ask(async (client, credentials) => {
      const secret = await client.link(credentials, member);
      const isGm = this.session.state().get('member', member)?.role === 'gm';
      return this.linkTo(secret, isGm ? this.session.seat().ownerKey : undefined);
    });
  }

  /** The code is not stored. It includes the owner key, so that the new device can heal a wiped server. */
  async makeRecoveryCode(): Promise<Result<string>> {
    const { session } = this;
    const { ownerKey } = session.seat();
    const secret = (ownerKey ? RECOVERY_SECRET_PREFIX : '') + session.environment.newId();
    const made = await session.run(makeRecoveryCode(secret, this.deviceId()));
    return andThen(made, () => ok(this.linkTo(secret, ownerKey)));
  }

  /** Syncs before deleting, since this device's copy may be the only one that remains. */
  async deleteFromServer(): Promise<Result<void>> {
    await this.session.sync.syncNow();
    const deleted = await this.ask((client, credentials) => client.delete(credentials));
    void this.session.sync.syncNow();
    return deleted;
  }

  private linkTo(secret: string, ownerKey?: string): string {
    return writeInviteLink({ server: this.session.server(), campaign: this.session.id, secret, ownerKey });
  }

  private ask<T>(
    request: (client: ServerClient, credentials: Credentials) => Promise<T>,
  ): Promise<Result<T>> {
    if (this.session.needsUpdate()) return Promise.resolve(UPDATE_NEEDED);
    const { id: campaign, token, server = '' } = this.session.seat();
    return catchAsResult(async () =>
      ok(await request(this.session.environment.connect(server), { campaign, token })),
    );
  }
}
