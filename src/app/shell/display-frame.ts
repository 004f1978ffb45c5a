import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import type { CampaignSession } from '../data/session/campaign-session.js';
import { TableDisplay } from '../features/display/table-display.js';
import { leaveWhenRemoved } from './leave-when-removed.js';
import { UpdateNeeded } from './update-needed.js';

/** The table display has the whole screen, without the campaign's header and tabs. */
@Component({
  selector: 'ts-display-frame',
  imports: [TableDisplay, UpdateNeeded],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'contents' },
  template: `
    @if (session().needsUpdate()) {
      <ts-update-needed [session]="session()" />
    }
    <ts-table-display [session]="session()" />
  `,
})
export class DisplayFrame {
  readonly session = input.required<CampaignSession>();

  constructor() {
    leaveWhenRemoved(this.session);
  }
}
