import {
  afterRenderEffect,
  ChangeDetectionStrategy,
  Component,
  computed,
  ElementRef,
  inject,
  input,
  linkedSignal,
  viewChild,
} from '@angular/core';
import { jointTotalOf } from '../../domain/campaign/rolls/roll-record.js';
import type { RollRecord } from '../../domain/campaign/rolls/roll-kind.js';
import type { Visibility } from '../../domain/campaign/rolls/roll-request.js';
import { WideScreen } from '../device/wide-screen.js';
import { Badges } from './badges.js';
import { DiceStrip } from './dice-strip.js';
import { Icon } from './icon.js';
import {
  breakdownOf,
  circumstanceBadges,
  diceOf,
  outcomeBadges,
  subjectOf,
  totalText,
} from './roll-words.js';

export interface DisplayedRoll {
  readonly id: string;
  readonly record: RollRecord;
  readonly visibility?: Visibility;
  readonly struck?: boolean;
}

const LANDING = { duration: 280, easing: 'cubic-bezier(0.2, 1.3, 0.4, 1)' };
const TUMBLING = { duration: 320, easing: 'ease-out' };

/** Shows the latest roll in large type. The size never depends on the roll, so nothing below moves. */
@Component({
  selector: 'ts-latest-roll',
  imports: [Badges, DiceStrip, Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'region', 'aria-label': 'Latest roll' },
  template: `
    @if (shownRoll(); as shown) {
      <p class="caption">
        <strong class="one-line">{{ shown.subject }}</strong>
        @if (shown.dice) {
          <span class="muted one-line">{{ shown.dice }}</span>
        }
      </p>
      <div class="result">
        <ts-badges class="before" [badges]="shown.circumstances" />
        <p
          #total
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
        #strip
        [dice]="shown.record.dice"
        [ruleset]="shown.record.definition.ruleset"
        [room]="isWide() ? 9 : 6"
        [(explanation)]="explanation"
      />
      <p class="working muted" data-testid="breakdown">{{ explanation() ?? shown.breakdown }}</p>
    } @else {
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
    if (!roll) return undefined;
    const { record } = roll;
    const [subject, dice, outcomes] = [subjectOf(record), diceOf(record.definition), outcomeBadges(record)];
    const tones = new Set(outcomes.flatMap(({ tone }) => (tone === 'muted' ? [] : tone)));
    return {
      ...roll,
      subject,
      dice: subject === record.definition.expression ? dice.slice(subject.length).trim() : `· ${dice}`,
      total: totalText(jointTotalOf(record)),
      breakdown: breakdownOf(record),
      outcomes,
      tone: tones.size === 1 ? [...tones][0] : undefined,
      circumstances: circumstanceBadges({
        ...roll,
        source: record.source,
        followUp: record.followUp,
        aim: record.aim,
      }),
    };
  });

  private readonly rollId = computed(() => this.roll()?.id);
  protected readonly explanation = linkedSignal<string | undefined, string | undefined>({
    source: this.rollId,
    computation: () => undefined,
  });

  private readonly total = viewChild<ElementRef<HTMLElement>>('total');
  private readonly strip = viewChild<unknown, ElementRef<HTMLElement>>('strip', { read: ElementRef });

  constructor() {
    const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
    // Each roll reuses the elements of the last, which is quicker, so CSS alone would animate only the first.
    let shownId: string | undefined | null = null;
    afterRenderEffect(() => {
      const [before, id] = [shownId, this.rollId()];
      shownId = id;
      if (before === null || before === id || reducedMotion.matches) return;
      this.total()?.nativeElement.animate({ scale: [0.7, 1] }, LANDING);
      this.strip()?.nativeElement.animate({ translate: ['0 -8px', '0 0'] }, TUMBLING);
    });
  }
}
