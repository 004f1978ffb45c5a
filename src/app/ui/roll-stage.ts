import { ChangeDetectionStrategy, Component, computed, input, linkedSignal } from '@angular/core';
import type { RollRecord, Visibility } from '../../domain/campaign/commands/rolls.js';
import { DiceStrip } from './dice-strip.js';
import { Icon } from './icon.js';
import { badgesOf, diceOf, subjectOf, totalOf } from './roll-words.js';

export interface StagedRoll {
  readonly id: string;
  readonly record: RollRecord;
  readonly visibility?: Visibility;
}

/** The latest roll, large. Its size never depends on the roll, so nothing below it moves. */
@Component({
  selector: 'ts-roll-stage',
  imports: [DiceStrip, Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'region', 'aria-label': 'Latest roll' },
  template: `
    <!-- A loop of one, so that each roll is drawn anew and plays its animation. -->
    @for (shown of shownRoll(); track shown.id) {
      <div class="caption row">
        <p class="one-line">
          <strong>{{ shown.subject }}</strong>
          @if (shown.dice !== shown.subject) {
            <span class="muted"> · {{ shown.dice }}</span>
          }
        </p>
      </div>
      <div class="result">
        <span class="side start">
          @if (shown.visibility === 'private') {
            <span class="badge secret"><ts-icon name="private" />Private</span>
          }
        </span>
        <p
          class="total"
          data-testid="total"
          [class]="shown.badges.length === 1 ? shown.badges[0]?.tone : ''"
          [class.long]="shown.total.length > 5"
        >
          {{ shown.total }}
        </p>
        <span class="side">
          @for (badge of shown.badges; track badge.word) {
            <span class="mark" [class]="badge.tone"><ts-icon [name]="badge.icon" />{{ badge.word }}</span>
          }
        </span>
      </div>
      <ts-dice-strip [record]="shown.record" [(explanation)]="explanation" />
      <p class="working muted" data-testid="breakdown">{{ explanation() ?? shown.record.breakdown }}</p>
    } @empty {
      <div class="empty">
        <ts-icon name="dice" />
        <p>{{ invitation() }}</p>
      </div>
    }
  `,
  styleUrl: './roll-stage.css',
})
export class RollStage {
  readonly roll = input<StagedRoll>();
  readonly invitation = input.required<string>();

  protected readonly shownRoll = computed(() => {
    const roll = this.roll();
    if (!roll) return [];
    const { record } = roll;
    return [
      {
        ...roll,
        subject: subjectOf(record),
        dice: diceOf(record),
        total: totalOf(record),
        badges: badgesOf(record),
      },
    ];
  });

  private readonly rollId = computed(() => this.roll()?.id);
  protected readonly explanation = linkedSignal<string | undefined, string | undefined>({
    source: this.rollId,
    computation: () => undefined,
  });
}
