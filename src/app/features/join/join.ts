import { ChangeDetectionStrategy, Component, inject, signal } from '@angular/core';
import { takeUntilDestroyed } from '@angular/core/rxjs-interop';
import { NonNullableFormBuilder, ReactiveFormsModule } from '@angular/forms';
import { ActivatedRoute, Router, RouterLink } from '@angular/router';
import { looseName } from '../../../domain/changes/names.js';
import type { Result } from '../../../domain/result.js';
import { rulesetWithId } from '../../../domain/rulesets/registry.js';
import { writeInviteLink } from '../../../sync/invite-code.js';
import { Campaigns } from '../../data/campaigns/campaigns.js';
import { Joining } from '../../data/campaigns/joining.js';
import { DeviceStorage } from '../../data/storage/device-storage.js';
import { ENVIRONMENT } from '../../data/sync/browser-environment.js';
import { canUseCamera } from '../../device/camera.js';
import { staticAppUrl, defaultServer } from '../../device/hosting.js';
import { requestPersistentStorage } from '../../device/persistent-storage.js';
import { Icon } from '../../ui/icon.js';
import { InstallOffer } from '../../ui/install-offer.js';
import { Submission } from '../../ui/submission.js';
import { InviteReader, type Offer } from './invite-reader.js';
import { Scanner } from './scanner.js';
import { SeatRequestModal, type SeatChoice } from './seat-request-modal.js';

const SUBMIT_LABELS = {
  enter: 'Continue',
  join: 'Join campaign',
  ask: 'Ask for my seat back',
  heal: 'Give the server this copy',
};

@Component({
  selector: 'ts-join',
  imports: [ReactiveFormsModule, RouterLink, Icon, InstallOffer, Scanner, SeatRequestModal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './join.html',
  host: { class: 'single-task' },
})
export class Join {
  private readonly campaigns = inject(Campaigns);
  private readonly router = inject(Router);
  private readonly environment = inject(ENVIRONMENT);
  private readonly joining = inject(DeviceStorage).database.then(
    (db) => new Joining(db, this.environment, (id) => this.campaigns.open(id)),
  );

  protected readonly canScan = canUseCamera;
  protected readonly defaultServer = defaultServer;
  protected readonly submitLabels = SUBMIT_LABELS;
  protected readonly rulesetWithId = rulesetWithId;
  protected readonly form = inject(NonNullableFormBuilder).group({ link: '', name: '' });
  protected readonly offer = signal<Offer | undefined>(undefined);
  protected readonly seatChoice = signal<SeatChoice | undefined>(undefined);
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

  protected linkOf({ link }: Offer): string {
    return writeInviteLink(link, staticAppUrl);
  }

  protected hostOf({ link }: Offer): string {
    return new URL(link.server).host;
  }

  protected submit(): Promise<void> {
    const { link, name } = this.form.getRawValue();
    const offer = this.offer();
    switch (offer?.kind) {
      case 'join':
        return this.joinUnlessKnown(offer, name);
      case 'heal':
        return this.finish((joining) => joining.heal(offer.link, offer.session));
      case 'ask':
        return Promise.resolve(this.askForSeat(offer));
      default:
        return this.submission.run(
          async () => new InviteReader(await this.joining, this.campaigns).read(link),
          (found) => (found.kind === 'enter' ? this.enter(found.link.campaign) : this.offer.set(found)),
        );
    }
  }

  protected askForSeat(
    { link, seats }: Extract<Offer, { seats: unknown }>,
    more?: Partial<SeatChoice>,
  ): void {
    this.seatChoice.set({
      seats,
      note: 'With the GM’s yes, this browser gets your characters and private rolls.',
      ask: async (member) => (await this.joining).askForSeat(link, member),
      enter: () => this.enter(link.campaign),
      ...more,
    });
  }

  /** If the name already has a seat, offers that seat: this is likely its owner in another browser. */
  private async joinUnlessKnown(offer: Extract<Offer, { kind: 'join' }>, name: string): Promise<void> {
    const join = (): Promise<void> =>
      this.finish((joining) => joining.accept(offer.link, offer.knownAs ?? name));
    const seats = offer.seats.filter((seat) => looseName(seat.name) === looseName(name));
    if (seats.length === 0) return join();
    const note =
      'Someone of that name has a seat already. If that is you, ask for it and keep your characters.';
    this.askForSeat(offer, { seats, note, joinAnyway: join });
  }

  private finish(seating: (joining: Joining) => Promise<Result<string>>): Promise<void> {
    return this.submission.run(
      async () => seating(await this.joining),
      (id) => this.enter(id),
    );
  }

  private enter(id: string): Promise<boolean> {
    void requestPersistentStorage();
    return this.router.navigate(['/campaign', id, 'roll'], { replaceUrl: true });
  }
}
