import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import type { CampaignSession } from '../data/session/campaign-session.js';
import { TableDisplay } from '../features/display/table-display.js';
import { leaveWhenRemoved } from './leave-when-removed.js';

/** The table display has the whole screen, without the campaign's header and tabs. */
@Component({
  selector: 'ts-display-frame',
  imports: [TableDisplay],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'contents' },
  template: `<ts-table-display [session]="session()" />`,
})
export class DisplayFrame {
  readonly session = input.required<CampaignSession>();

  constructor() {
    leaveWhenRemoved(this.session);
  }
}
