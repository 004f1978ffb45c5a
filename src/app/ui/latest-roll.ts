import { ChangeDetectionStrategy, Component, computed, inject, input, linkedSignal } from '@angular/core';
import type { RollRecord } from '../../domain/campaign/rolls/roll-kind.js';
import type { Visibility } from '../../domain/campaign/rolls/roll-request.js';
import { WideScreen } from '../device/wide-screen.js';
import { Badges } from './badges.js';
import { DiceStrip } from './dice-strip.js';
import { Icon } from './icon.js';
import { circumstanceBadges, diceOf, outcomeBadges, subjectOf, totalText } from './roll-words.js';

export interface DisplayedRoll {
  readonly id: string;
  readonly record: RollRecord;
  readonly visibility?: Visibility;
  readonly struck?: boolean;
}

/** Shows the latest roll in large type. The size never depends on the roll, so nothing below moves. */
@Component({
  selector: 'ts-latest-roll',
  imports: [Badges, DiceStrip, Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'region', 'aria-label': 'Latest roll' },
  template: `
    <!-- A single-item loop, so that each roll gets new elements and plays its animation. -->
    @for (shown of shownRoll(); track shown.id) {
      <p class="caption">
        <strong class="one-line">{{ shown.subject }}</strong>
        @if (shown.dice) {
          <span class="muted one-line">{{ shown.dice }}</span>
        }
      </p>
      <div class="result">
        <ts-badges class="before" [badges]="shown.circumstances" />
        <p
          class="total"
          data-testid="total"
          [class]="shown.tone"
          [class.long]="shown.total.length > 5"
          [class.struck]="shown.struck"
        >
          {{ shown.total }}
        </p>
        <ts-badges [badges]="shown.outcomes" />
      </div>
      <ts-dice-strip
        [dice]="shown.record.dice"
        [ruleset]="shown.record.definition.ruleset"
        [room]="isWide() ? 9 : 6"
        [(explanation)]="explanation"
      />
      <p class="working muted" data-testid="breakdown">{{ explanation() ?? shown.record.breakdown }}</p>
    } @empty {
      <div class="empty">
        <ts-icon name="dice" />
        <p>{{ invitation() }}</p>
      </div>
    }
    <ng-content />
  `,
})
export class LatestRoll {
  readonly roll = input<DisplayedRoll>();
  readonly invitation = input.required<string>();

  protected readonly isWide = inject(WideScreen).isWide;

  protected readonly shownRoll = computed(() => {
    const roll = this.roll();
    if (!roll) return [];
    const { record } = roll;
    const [subject, dice, outcomes] = [subjectOf(record), diceOf(record.definition), outcomeBadges(record)];
    return [
      {
        ...roll,
        subject,
        dice: subject === record.definition.expression ? dice.slice(subject.length).trim() : `· ${dice}`,
        total: totalText(record.total),
        outcomes,
        tone: outcomes.every(({ tone }) => tone === outcomes[0]?.tone) ? outcomes[0]?.tone : undefined,
        circumstances: circumstanceBadges({ ...roll, source: record.source }),
      },
    ];
  });

  private readonly rollId = computed(() => this.roll()?.id);
  protected readonly explanation = linkedSignal<string | undefined, string | undefined>({
    source: this.rollId,
    computation: () => undefined,
  });
}
