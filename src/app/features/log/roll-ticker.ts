import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import { RouterLink } from '@angular/router';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { RollLine } from './roll-line.js';

/** The latest roll by another member, for a screen with no room for the log. */
@Component({
  selector: 'ts-roll-ticker',
  imports: [RouterLink, RollLine],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'region', 'aria-label': 'Latest roll by someone else', 'aria-live': 'polite' },
  template: `
    @for (entry of latest(); track entry.id) {
      <a routerLink="log" replaceUrl><ts-roll-line [entry]="entry" [state]="session().state()" /></a>
    } @empty {
      <p class="muted small">The others’ rolls appear here.</p>
    }
  `,
})
export class RollTicker {
  readonly session = input.required<CampaignSession>();

  protected readonly latest = computed(() => {
    const { rolls, me } = this.session();
    const entry = rolls.newestBy((author) => author !== me().id);
    return entry ? [entry] : [];
  });
}
