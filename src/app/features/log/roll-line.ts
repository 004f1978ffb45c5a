import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import { isStruck, type LoggedRoll } from '../../../domain/campaign/rolls/logged-roll.js';
import type { CampaignState } from '../../../domain/changes/campaign-state.js';
import type { LogEntry } from '../../data/storage/roll-rows.js';
import { Badges } from '../../ui/badges.js';
import { NumberedName } from '../../ui/numbered-name.js';
import { circumstanceBadges, outcomeBadges, subjectOf, totalText } from '../../ui/roll-words.js';

export function memberNameOf(state: CampaignState, { author }: LoggedRoll): string {
  return state.get('member', author)?.name ?? 'Someone';
}

/** A roll in one row: who, what, anything remarkable, and the total. */
@Component({
  selector: 'ts-roll-line',
  imports: [Badges, NumberedName],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '[class.struck]': 'struck()' },
  template: `
    <span class="words grow">
      <span class="names"
        ><strong><ts-numbered-name [label]="who()" /></strong
        ><span class="muted one-line">{{ subject() }}</span></span
      >
      <ts-badges [badges]="badges()" />
    </span>
    <span class="total">{{ total() }}</span>
  `,
  styles: `
    :host {
      display: flex;
      align-items: center;
      gap: 8px;
      width: 100%;
      min-height: var(--target);
      padding-inline: 14px;
      text-align: start;
    }
    /* Badges that do not fit beside the names drop below them, within the same row height. */
    .words {
      display: flex;
      flex-wrap: wrap;
      align-items: center;
      justify-content: space-between;
      column-gap: 8px;
    }
    .names {
      display: flex;
      gap: 5px;
      max-width: 100%;
      line-height: 1.3;
    }
    strong {
      flex: none;
      max-width: clamp(7.5em, 38vw, 9.5em);
    }
    .total {
      font: 800 1.45rem var(--display);
      font-variant-numeric: lining-nums tabular-nums;
    }
    :host(.struck) :is(.total, .names) {
      color: var(--muted);
      text-decoration: line-through;
    }
  `,
})
export class RollLine {
  readonly entry = input.required<LogEntry>();
  readonly state = input.required<CampaignState>();

  protected readonly struck = computed(() => isStruck(this.state(), this.entry()));
  protected readonly who = computed(
    () => this.entry().record.character?.name ?? memberNameOf(this.state(), this.entry()),
  );
  protected readonly subject = computed(() => subjectOf(this.entry().record));
  protected readonly total = computed(() => totalText(this.entry().record.total));

  protected readonly badges = computed(() => {
    const { record, visibility, refused } = this.entry();
    return [
      ...circumstanceBadges({ source: record.source, visibility, refused, struck: this.struck() }),
      ...outcomeBadges(record),
    ];
  });
}
