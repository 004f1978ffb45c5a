import { ChangeDetectionStrategy, Component, inject, input, signal } from '@angular/core';
import { AppInstall } from '../device/app-install.js';
import { needsManualInstall } from '../device/home-screen.js';
import { isGuestMode } from '../device/hosting.js';
import { copyText } from '../device/share.js';
import { Icon } from './icon.js';
import { Modal } from './modal.js';

/** Offers to install the app, or explains why that is impossible. Otherwise it renders nothing. */
@Component({
  selector: 'ts-install-offer',
  imports: [Icon, Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './install-offer.html',
})
export class InstallOffer {
  /** The link that is about to be accepted. On iOS it has to be carried into the installed app. */
  readonly invite = input<string>();

  protected readonly app = inject(AppInstall);
  protected readonly isGuestMode = isGuestMode;
  protected readonly needsManualInstall = needsManualInstall;
  protected readonly explaining = signal(false);
  protected readonly copied = signal('');

  protected async copy(link: string): Promise<void> {
    const worked = await copyText(link);
    this.copied.set(worked ? 'The invite is copied.' : 'It was not copied. Scan the GM’s code in the app.');
  }
}
