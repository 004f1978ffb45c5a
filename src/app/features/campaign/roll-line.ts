import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import type { CampaignState } from '../../../domain/campaign/campaign-state.js';
import type { LoggedRoll } from '../../../domain/campaign/logged-roll.js';
import type { LogEntry } from '../../data/roll-log.js';
import { Icon } from '../../ui/icon.js';
import { badgesOf, subjectOf, totalOf } from '../../ui/roll-words.js';

export function memberNameOf(state: CampaignState, { author }: LoggedRoll): string {
  return state.get('member', author)?.name ?? 'Someone';
}

export function rollerNameOf(state: CampaignState, roll: LoggedRoll): string {
  return roll.record.character?.name ?? memberNameOf(state, roll);
}

/** A roll on one line: who, what, anything remarkable, and the total. */
@Component({
  selector: 'ts-roll-line',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <span class="grow one-line"
      ><strong>{{ who() }}</strong
      >&ngsp;<span class="muted">{{ subject() }}</span></span
    >
    <span class="badges">
      @if (entry().refused) {
        <span class="badge bad"><ts-icon name="warning" />Not shared</span>
      }
      @if (entry().visibility === 'private') {
        <span class="badge secret"><ts-icon name="private" />Private</span>
      }
      @for (badge of badges(); track badge.word) {
        <span class="badge" [class]="badge.tone"><ts-icon [name]="badge.icon" />{{ badge.word }}</span>
      }
    </span>
    <span class="total">{{ total() }}</span>
  `,
  styles: `
    :host {
      display: flex;
      align-items: center;
      gap: 6px;
      width: 100%;
      min-height: var(--target);
      padding-inline: 14px;
      text-align: start;
    }
    .badges {
      display: flex;
      flex-direction: column;
      align-items: flex-end;
      line-height: 1.2;
    }
    .badge {
      padding: 0;
      border: 0;
    }
    .total {
      min-width: 2.2rem;
      font: 800 1.45rem var(--display);
      font-variant-numeric: lining-nums tabular-nums;
      text-align: end;
    }
  `,
})
export class RollLine {
  readonly entry = input.required<LogEntry>();
  readonly who = input.required<string>();

  protected readonly subject = computed(() => subjectOf(this.entry().record));
  protected readonly badges = computed(() => badgesOf(this.entry().record));
  protected readonly total = computed(() => totalOf(this.entry().record));
}
