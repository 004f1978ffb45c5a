import { ChangeDetectionStrategy, Component, inject, signal } from '@angular/core';
import { takeUntilDestroyed } from '@angular/core/rxjs-interop';
import { NonNullableFormBuilder, ReactiveFormsModule } from '@angular/forms';
import { ActivatedRoute, Router, RouterLink } from '@angular/router';
import { andThen, fail, ok, type Result } from '../../../domain/result.js';
import { rulesetWithId } from '../../../domain/rulesets/registry.js';
import { findInviteLink, writeInviteLink } from '../../../sync/invite-code.js';
import { SURROUNDINGS } from '../../data/browser-surroundings.js';
import type { CampaignSession } from '../../data/campaign-session.js';
import { Campaigns } from '../../data/campaigns.js';
import { DeviceStorage } from '../../data/device-storage.js';
import { Joining, type Invitation } from '../../data/joining.js';
import { canUseCamera } from '../../device/camera.js';
import { staticHome, usualServer } from '../../device/hosting.js';
import { askForLastingStorage } from '../../device/lasting-storage.js';
import { Icon } from '../../ui/icon.js';
import { InstallOffer } from '../../ui/install-offer.js';
import { Submission } from '../../ui/submission.js';
import { Scanner } from './scanner.js';

interface Offer {
  readonly invitation: Invitation;
  /** This person's name, where the device or the invite already has one. */
  readonly knownAs?: string;
  /** What accepting changes for a device that has the campaign. */
  readonly warnings: readonly string[];
}

@Component({
  selector: 'ts-join',
  imports: [ReactiveFormsModule, RouterLink, Icon, InstallOffer, Scanner],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './join.html',
  host: { class: 'single-task' },
})
export class Join {
  private readonly campaigns = inject(Campaigns);
  private readonly router = inject(Router);
  private readonly surroundings = inject(SURROUNDINGS);
  private readonly joining = inject(DeviceStorage).database.then((db) => new Joining(db, this.surroundings));

  protected readonly canScan = canUseCamera;
  protected readonly rulesetWithId = rulesetWithId;
  protected readonly form = inject(NonNullableFormBuilder).group({ link: '', name: '' });
  protected readonly offer = signal<Offer | undefined>(undefined);
  protected readonly scanning = signal(false);
  protected readonly submission = new Submission();

  constructor() {
    inject(ActivatedRoute)
      .fragment.pipe(takeUntilDestroyed())
      .subscribe((fragment) => fragment && void this.take(fragment));
  }

  protected take(link: string): Promise<void> {
    this.offer.set(undefined);
    this.form.patchValue({ link });
    return this.submit();
  }

  protected linkOf({ invitation }: Offer): string {
    return writeInviteLink(invitation, staticHome);
  }

  /** A link can lead this app to any server, so one other than its own is named. */
  protected otherHostOf({ invitation: { server } }: Offer): string | undefined {
    return server === usualServer ? undefined : new URL(server).host;
  }

  protected submit(): Promise<void> {
    const { link, name } = this.form.getRawValue();
    const offer = this.offer();
    if (!offer)
      return this.submission.run(
        () => this.lookAt(link),
        (found) => this.offer.set(found),
      );
    return this.submission.run(
      async () => (await this.joining).accept(offer.invitation, offer.knownAs ?? name),
      (id) => {
        void askForLastingStorage();
        return this.enter(id);
      },
    );
  }

  private async lookAt(text: string): Promise<Result<Offer | undefined>> {
    const link = findInviteLink(text);
    const server = link?.server ?? usualServer;
    if (!link || !server || !URL.canParse(server))
      return fail('invalid-invite', 'That is not a whole invite. Copy the link again and paste it here.');
    const [joining, session] = await Promise.all([this.joining, this.campaigns.open(link.campaign)]);
    const looked = await joining.lookAt({ ...link, server });
    if (!session)
      return andThen(looked, (invitation) =>
        ok({ invitation, knownAs: invitation.seat?.name, warnings: [] }),
      );
    const isNothingNew = server === session.server() && !(looked.ok && looked.value.seat);
    if (!isNothingNew) return andThen(looked, (invitation) => offerTo(session, invitation));
    // Harmless for a member whom the server knows, and the way back in for one whom it has lost.
    const accepted = looked.ok ? await joining.accept(looked.value, nameOn(session)) : looked;
    if (!accepted.ok && session.sync.status().state === 'detached') return accepted;
    await this.enter(link.campaign);
    return ok(undefined);
  }

  private enter(id: string): Promise<boolean> {
    return this.router.navigate(['/campaign', id, 'roll'], { replaceUrl: true });
  }
}

function nameOn({ state, me }: CampaignSession): string {
  return state().get('member', me().id)?.name ?? 'Player';
}

function offerTo(session: CampaignSession, invitation: Invitation): Result<Offer> {
  const { seat, server } = invitation;
  const changesSeat = seat !== undefined && seat.id !== session.me().id;
  if (changesSeat && session.isGm())
    return fail('another-seat', `This device has a GM’s seat. Open the link on ${seat.name}’s device.`);
  // Anyone who knows the campaign's id can write such a link, and a GM's device would hand over every secret.
  if (session.isGm() && server !== (session.server() ?? server))
    return fail(
      'another-server',
      'That link is for another server. A GM moves the campaign from the Table tab.',
    );
  if (!seat && !session.server())
    return fail(
      'another-seat',
      'This device has the campaign from a backup. Ask a GM for a link to your seat, or use your recovery code.',
    );
  const warnings = [
    !session.server() && `This device will sync its copy of the campaign with ${new URL(server).host}.`,
    changesSeat && `This device will give up its seat as ${nameOn(session)}, whose private rolls stay on it.`,
    server !== (session.server() ?? server) &&
      `This device will send its copy of the campaign, and its access to it, to ${new URL(server).host}. Go on only if your GM has moved it there.`,
  ];
  return ok({
    invitation,
    knownAs: seat?.name ?? nameOn(session),
    warnings: warnings.flatMap((each) => each || []),
  });
}
