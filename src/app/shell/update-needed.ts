import { ChangeDetectionStrategy, Component, computed, effect, inject, input } from '@angular/core';
import { UPDATE_NEEDED } from '../../domain/campaign/run-command.js';
import type { CampaignSession } from '../data/session/campaign-session.js';
import { AppUpdate } from '../device/app-update.js';

/** Says that the campaign needs a newer app version. Offers a reload only once that would load the update. */
@Component({
  selector: 'ts-update-needed',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'banner row', role: 'region', 'aria-label': 'Update needed' },
  template: `
    <p class="grow small" role="status">
      {{ message }} {{ canReload() ? '' : 'The update is downloaded as soon as it can be.' }}
    </p>
    @if (canReload()) {
      <button class="button primary" type="button" (click)="update.reload()">Reload</button>
    }
  `,
})
export class UpdateNeeded {
  readonly session = input.required<CampaignSession>();

  protected readonly update = inject(AppUpdate);
  protected readonly message = UPDATE_NEEDED.error.message;

  protected readonly canReload = computed(() =>
    this.update.reloadsFromServer
      ? this.session().sync.status().state === 'online'
      : this.update.isDownloaded(),
  );

  constructor() {
    // Each sync sets a new status, so this effect checks again until the update is downloaded.
    effect(() => {
      if (this.session().sync.status().state === 'online' && !this.canReload()) this.update.check();
    });
  }
}
