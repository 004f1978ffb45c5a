import { ChangeDetectionStrategy, Component, computed, input, output } from '@angular/core';
import type { Counter } from '../../domain/rulesets/fight-rules.js';
import { countOf, NO_VITALS, type Vitals, type VitalsChange } from '../../domain/vitals.js';

/** A stepper for one of a creature's counters. It emits each step, to be stored at once. */
@Component({
  selector: 'ts-counter-field',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'row' },
  template: `
    @let each = counter();
    <p class="grow" role="status">
      <b>{{ each.name }}:</b>&ngsp;{{ value() === 0 ? 'none' : (each.levels?.[value() - 1] ?? value()) }}
    </p>
    @for (by of steps(); track by) {
      <button
        class="button square"
        type="button"
        data-repeatable
        [attr.aria-label]="each.name + ': ' + (by < 0 ? -by + ' less' : by + ' more')"
        [disabled]="by < 0 ? value() === 0 : value() >= each.max"
        (click)="stepped.emit({ op: 'tally', counter: each.key, by, most: each.max })"
      >
        {{ by < 0 ? '−' + -by : '+' + by }}
      </button>
    }
  `,
})
export class CounterField {
  readonly counter = input.required<Counter>();
  readonly vitals = input.required<Vitals | undefined>();
  readonly stepped = output<VitalsChange>();

  protected readonly value = computed(() => countOf(this.vitals() ?? NO_VITALS, this.counter().key));
  protected readonly steps = computed(() => {
    const { step } = this.counter();
    return step ? [-step, -1, 1, step] : [-1, 1];
  });
}
