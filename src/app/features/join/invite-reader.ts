import { fail, ok, type Result } from '../../../domain/result.js';
import { findInviteLink } from '../../../sync/invite-code.js';
import type { SeatsReply } from '../../../sync/wire.js';
import type { Campaigns } from '../../data/campaigns/campaigns.js';
import type { Invitation, Joining, ServerLink } from '../../data/campaigns/joining.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { defaultServer } from '../../device/hosting.js';
import { parseUrl } from '../../device/parse-url.js';

type Seats = SeatsReply['seats'];

/** What a link lets this device do. */
export type Offer =
  | {
      readonly kind: 'join';
      readonly link: Invitation;
      /** This person's name, where the device or the invite already has one. */
      readonly knownAs?: string;
      /** What accepting changes for a device that has the campaign. */
      readonly warnings: readonly string[];
      /** The seats that can be asked for in place of joining. */
      readonly seats: Seats;
    }
  | { readonly kind: 'ask'; readonly link: ServerLink; readonly seats: Seats; readonly reason: string }
  | { readonly kind: 'heal'; readonly link: ServerLink; readonly session: CampaignSession }
  | { readonly kind: 'enter'; readonly link: ServerLink };

const ANOTHER_SERVER = fail(
  'another-server',
  'That link is for another server. A GM moves the campaign from the Table tab.',
);

const NEEDS_BACKUP = fail(
  'backup-needed',
  'The server has lost this campaign. Restore a GM’s backup of it on this device first, and then open this code again.',
);

/** Finds out what a pasted or scanned link means for this device. */
export class InviteReader {
  constructor(
    private readonly joining: Joining,
    private readonly campaigns: Campaigns,
  ) {}

  async read(text: string): Promise<Result<Offer>> {
    const found = findInviteLink(text);
    const server = found?.server ?? defaultServer;
    if (!found || !server || !parseUrl(server))
      return fail('invalid-invite', 'Not a whole code. Copy all of the link again, and paste it here.');
    const link = { ...found, server };
    const [session, looked] = await Promise.all([
      this.campaigns.open(link.campaign),
      this.joining.lookAt(link),
    ]);
    const isGm = session?.member().role === 'gm';
    // Anyone who knows the campaign's id can write such a link, and a GM's device would hand over every secret.
    if (isGm && server !== (session.server() ?? server)) return ANOTHER_SERVER;
    if (!looked.ok && looked.error.code === 'invite-not-found' && (await this.joining.canHealWith(link)))
      return isGm ? ok({ kind: 'heal', link, session }) : NEEDS_BACKUP;
    return session ? this.forMember(link, looked, session) : this.forNewcomer(link, looked);
  }

  private async forNewcomer(link: ServerLink, looked: Result<Invitation>): Promise<Result<Offer>> {
    const mayAsk = looked.ok ? !looked.value.seat : looked.error.code === 'invite-expired';
    const seats = mayAsk ? await this.seatsFor(link) : [];
    if (looked.ok)
      return ok({ kind: 'join', link: looked.value, knownAs: looked.value.seat?.name, warnings: [], seats });
    const reason = 'This invite has expired, so a new player needs a new one from the GM.';
    return seats.length > 0 ? ok({ kind: 'ask', link, seats, reason }) : looked;
  }

  private async forMember(
    link: ServerLink,
    looked: Result<Invitation>,
    session: CampaignSession,
  ): Promise<Result<Offer>> {
    const isToSeat = looked.ok && looked.value.seat !== undefined;
    if (isToSeat || link.server !== (session.server() ?? link.server))
      return looked.ok ? offerTo(session, looked.value) : looked;
    if (!session.server())
      return (
        (await this.askForOwnSeat(
          link,
          session,
          'This device has the campaign from a backup, and no seat yet.',
        )) ?? (looked.ok ? needsLink() : looked)
      );
    // Accepting again is harmless if the server knows this member, and registers them again if not.
    const accepted = looked.ok ? await this.joining.accept(looked.value, nameOn(session)) : looked;
    if (accepted.ok) return ok({ kind: 'enter', link });
    await session.sync.refresh();
    const { state, problem } = session.sync.status();
    if (state !== 'detached' && problem?.code !== 'unknown-device') return ok({ kind: 'enter', link });
    const refusal = fail(
      accepted.error.code,
      `${problem?.message} ${looked.ok ? '' : accepted.error.message}`.trim(),
    );
    return (await this.askForOwnSeat(link, session, 'The server does not let this device in.')) ?? refusal;
  }

  private async askForOwnSeat(
    link: ServerLink,
    session: CampaignSession,
    reason: string,
  ): Promise<Result<Offer> | undefined> {
    const seats = (await this.seatsFor(link)).filter(({ id }) => id === session.member().id);
    return seats.length > 0 ? ok({ kind: 'ask', link, seats, reason }) : undefined;
  }

  /** Returns no seats if the request fails, as it does for a GM's invite, so that joining can continue. */
  private async seatsFor(link: ServerLink): Promise<Seats> {
    const seats = await this.joining.seats(link);
    return seats.ok ? seats.value : [];
  }
}

function needsLink(): Result<never> {
  return fail(
    'another-seat',
    'This device has the campaign from a backup. Ask a GM for a link to your seat, or use your recovery code.',
  );
}

function nameOn({ state, member }: CampaignSession): string {
  return state().get('member', member().id)?.name ?? 'Player';
}

function offerTo(session: CampaignSession, link: Invitation): Result<Offer> {
  const { seat, server } = link;
  const changesSeat = seat !== undefined && seat.id !== session.member().id;
  // A backup can be edited, so its changes must never be pushed with another member's rights.
  if (changesSeat && !session.server())
    return fail(
      'another-seat',
      `This device has the campaign from ${nameOn(session)}’s backup. Remove it on the first screen and open this link again. You can restore the file afterwards.`,
    );
  if (changesSeat && session.member().role === 'gm')
    return fail('another-seat', `This device has a GM’s seat. Open the link on ${seat.name}’s device.`);
  const warnings = [
    !session.server() && `This device will sync its copy of the campaign with ${new URL(server).host}.`,
    changesSeat && `This device will give up its seat as ${nameOn(session)}, whose private rolls stay on it.`,
    server !== (session.server() ?? server) &&
      `This device will send its copy of the campaign, and its access to it, to ${new URL(server).host}. Go on only if your GM has moved it there.`,
  ];
  const knownAs = seat?.name ?? nameOn(session);
  return ok({ kind: 'join', link, knownAs, warnings: warnings.flatMap((each) => each || []), seats: [] });
}
