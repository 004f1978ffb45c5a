import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import { RouterLink } from '@angular/router';
import type { CampaignSession } from '../../data/campaign-session.js';
import { RollLine, rollerNameOf } from './roll-line.js';

/** The table's latest roll, for a screen with no room for the log. */
@Component({
  selector: 'ts-roll-ticker',
  imports: [RouterLink, RollLine],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'region', 'aria-label': 'Latest roll by someone else', 'aria-live': 'polite' },
  template: `
    @for (entry of latest(); track entry.id) {
      <a routerLink="log" replaceUrl
        ><ts-roll-line [entry]="entry" [who]="rollerNameOf(session().state(), entry)"
      /></a>
    } @empty {
      <p class="muted small">The others’ rolls appear here.</p>
    }
  `,
  styles: `
    :host {
      display: grid;
      flex: none;
      grid-template-columns: 100%;
      align-items: center;
      height: 49px;
      border-bottom: 1px solid var(--rule);
      background: var(--surface);
    }
    a {
      animation: arrive 400ms ease-out;
    }
    p {
      text-align: center;
    }
    @keyframes arrive {
      from {
        background: var(--accent-wash);
      }
    }
  `,
})
export class RollTicker {
  readonly session = input.required<CampaignSession>();

  protected readonly rollerNameOf = rollerNameOf;
  protected readonly latest = computed(() => {
    const { log, me } = this.session();
    return log
      .entries()
      .filter(({ author }) => author !== me().id)
      .slice(0, 1);
  });
}
