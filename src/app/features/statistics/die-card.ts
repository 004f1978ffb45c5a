import { ChangeDetectionStrategy, Component, computed, input, signal } from '@angular/core';
import type { DieRecord } from '../../../domain/campaign/rolls/dice-statistics.js';
import { highestFace, type Sides } from '../../../domain/dice/die.js';
import { BarChart, rangeText } from '../../ui/bar-chart.js';
import { verdictWords } from './verdict-words.js';

/** Compares one member's rolled faces with those of fair dice, for one die size at a time. */
@Component({
  selector: 'ts-die-card',
  imports: [BarChart],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'card stack', role: 'group', '[attr.aria-label]': 'name()' },
  template: `
    <div class="row kinds">
      <h3 class="grow">{{ name() }}</h3>
      <div class="row kinds">
        @for (each of bySize(); track each.sides) {
          <button
            class="button"
            type="button"
            [class.chosen]="each === record()"
            [attr.aria-pressed]="each === record()"
            (click)="sides.set(each.sides)"
          >
            d{{ each.sides }}
          </button>
        }
      </div>
    </div>
    <ts-bar-chart [bars]="bars()" [description]="description()" />
    <p>
      <strong>{{ words()[0] }}</strong> {{ words()[1] }}
      <span class="muted">The dashed line is what fair dice would give.</span>
    </p>
  `,
})
export class DieCard {
  readonly name = input.required<string>();
  /** Must not be empty. */
  readonly records = input.required<readonly DieRecord[]>();

  protected readonly sides = signal<Sides | undefined>(undefined);
  protected readonly record = computed(
    () => this.records().find(({ sides }) => sides === this.sides()) ?? (this.records()[0] as DieRecord),
  );
  protected readonly bySize = computed(() =>
    this.records().toSorted((a, b) => highestFace(a.sides) - highestFace(b.sides)),
  );
  protected readonly words = computed(() => verdictWords(this.record()));
  protected readonly description = computed(() =>
    this.bars()
      .map(({ title }) => title)
      .join('. '),
  );

  protected readonly bars = computed(() =>
    this.record().bars.map((bar) => ({
      label: `${bar.from}`,
      height: bar.count,
      mark: bar.expected,
      filled: true,
      title: `${rangeText(bar)}: ${bar.count}, expected ${bar.expected.toFixed(1)}`,
    })),
  );
}
