import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import type { CampaignSession } from '../../data/campaign-session.js';
import { Icon } from '../../ui/icon.js';
import { LogRow } from './log-row.js';

@Component({
  selector: 'ts-log-pane',
  imports: [Icon, LogRow],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @let log = session().log;
    <h2 class="eyebrow">Roll log</h2>
    @if (log.entries().length > 0) {
      <div class="scroll">
        <ol aria-label="Rolls, newest first">
          @for (entry of log.entries(); track entry.id) {
            <li><ts-log-row [entry]="entry" [state]="session().state()" /></li>
          }
        </ol>
        @if (log.hasOlder()) {
          <div class="action-bar">
            <button class="button grow" type="button" (click)="log.showOlder()">Show older rolls</button>
          </div>
        }
      </div>
    } @else {
      <div class="empty">
        <ts-icon name="log" />
        <p>No rolls yet. Roll a skill or some dice, and it is written down here.</p>
      </div>
    }
  `,
  styles: `
    :host {
      display: flex;
      flex: 1;
      flex-direction: column;
      min-height: 0;
    }
    h2 {
      padding: 14px 14px 8px;
      border-bottom: 1px solid var(--rule);
    }
  `,
})
export class LogPane {
  readonly session = input.required<CampaignSession>();
}
