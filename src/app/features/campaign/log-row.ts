import { ChangeDetectionStrategy, Component, computed, input, signal } from '@angular/core';
import type { CampaignState } from '../../../domain/campaign/campaign-state.js';
import type { LogEntry } from '../../data/roll-log.js';
import { DiceStrip } from '../../ui/dice-strip.js';
import { diceOf } from '../../ui/roll-words.js';
import { memberNameOf, RollLine, rollerNameOf } from './roll-line.js';

/** One roll in the log. Its dice are drawn only when it is opened. */
@Component({
  selector: 'ts-log-row',
  imports: [DiceStrip, RollLine],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '[class.open]': 'open()' },
  template: `
    <button type="button" [attr.aria-expanded]="open()" (click)="open.set(!open())">
      <ts-roll-line [entry]="entry()" [who]="who()" />
    </button>
    @if (open()) {
      <div class="detail">
        <p data-testid="breakdown">{{ entry().record.breakdown }}</p>
        <ts-dice-strip [record]="entry().record" [(explanation)]="explanation" />
        @if (explanation()) {
          <p class="small">{{ explanation() }}</p>
        }
        <p class="muted small">{{ provenance() }}</p>
      </div>
    }
  `,
  styles: `
    :host {
      display: block;
      border-bottom: 1px solid var(--rule);
    }
    :host(.open) {
      background: var(--raised);
    }
    button {
      display: block;
      width: 100%;
    }
    .detail {
      padding: 0 14px 12px;
      overflow-wrap: anywhere;
    }
    ts-dice-strip {
      flex-wrap: wrap;
      margin: 2px -3px;
    }
  `,
})
export class LogRow {
  readonly entry = input.required<LogEntry>();
  readonly state = input.required<CampaignState>();

  protected readonly open = signal(false);
  protected readonly explanation = signal<string | undefined>(undefined);
  protected readonly who = computed(() => rollerNameOf(this.state(), this.entry()));

  protected readonly provenance = computed(() => {
    const { record } = this.entry();
    const time = new Date(record.at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
    return `${diceOf(record)} · ${memberNameOf(this.state(), this.entry())} · ${time}`;
  });
}
